// One run of the app: Python, started on a release and on a copy of the stored data.
import { DATA, DataFolder, fileMaker } from "./folder.js";
import { ROOT, kept, needed } from "./parts.js";

/**
 * @typedef {{loadPyodide: (options: object) => Promise<any>, createPyodideModule: (settings: object) => Promise<any>, lockFileContents: object}} Runtime
 * @typedef {{url: string, status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer>}} Answer
 * @typedef {Awaited<ReturnType<typeof start>>} Python
 */

/** Python opened a file whose part is not on the phone yet, so nothing that it did since can be trusted. */
export class Incomplete extends Error {}

const NO_SUCH_FILE = 44;
const OURS = "https://pyodide.invalid/";
// Collecting garbage while importing would only slow the start.
const START = `
import gc
gc.disable()
from pathlib import Path
from referee.pocket.app import Pocket
pocket = Pocket(Path(${JSON.stringify(DATA)}), ${JSON.stringify(ROOT)})
gc.freeze()
gc.enable()`;
// It is linked before Python starts, and so at the same address in every run, as a snapshot needs.
const LINKED = /^msgspec\/.*\.so$/;

// Pyodide fetches its own files, and a worker's fetches go straight to the network.
/** @type {Map<string, Response | Promise<Response>>} */
const handed = new Map();
const network = self.fetch.bind(self);
self.fetch = async (url, options) => (`${url}`.startsWith(OURS) ? handed.get(`${url}`) || new Response() : network(url, options));

/** @param {any} pair A head and a body, from Python. @returns {Answer} */
function answerOf(pair) {
  const [head, body] = pair.toJs();
  pair.destroy();
  return { ...JSON.parse(head), body };
}

/**
 * @param {Runtime} runtime @param {import("./parts.js").Release} release
 * @param {Promise<import("./storage.js").Stored>} reading
 * @param {{from?: Promise<ArrayBuffer>, toTake?: boolean}} snapshot One to start from, or whether this run is to give one.
 */
export async function start({ loadPyodide, createPyodideModule, lockFileContents }, release, reading, snapshot = {}) {
  const { python, index, ...packs } = release.parts;
  /** @param {string} name */
  const unpacked = async (name) => (await (packs[name].later ? kept : needed)(packs[name]))?.arrayBuffer();
  const contents = Promise.all(Object.keys(packs).map(unpacked));
  /** @type {[Response, Record<string, [string, number][]>]} */
  const [binary, listed] = await Promise.all([needed(python), needed(index).then((reply) => reply.json())]);
  handed.set(`${OURS}pyodide.asm.wasm`, binary);
  /** @type {Map<string, import("./folder.js").Node[]>} The files of each part that is still to come. */
  const absent = new Map();
  let missed = false;

  /** @param {string} name @param {ArrayBuffer} content @param {import("./folder.js").Node[]} nodes */
  function fill(name, content, nodes) {
    let at = 0;
    for (const node of nodes) {
      node.contents = new Uint8Array(content, at, node.usedBytes);
      at += node.usedBytes;
    }
    absent.delete(name);
  }

  /** @param {any} settings Emscripten's. */
  async function createLinked(settings) {
    let end = 0;
    settings.dynamicLibraries = [];
    for (const [path, size] of listed.libraries) {
      end += size;
      if (!LINKED.test(path)) continue;
      const span = [end - size, end];
      settings.dynamicLibraries.push(`/pocket/${path}`);
      // Not awaited, so that Python is compiled while the parts are read.
      handed.set(`${OURS}/pocket/${path}`, contents.then((all) => new Response(all[Object.keys(packs).indexOf("libraries")].slice(...span))));
    }
    const module = await createPyodideModule(settings);
    // Pyodide asks for room for a snapshot, but its memory always starts at one size.
    if (settings.INITIAL_MEMORY) module._malloc(settings.INITIAL_MEMORY);
    return module;
  }

  /** @param {import("./folder.js").FileSystem} FS */
  async function fsInit(FS) {
    const [add, empty, loaded] = [fileMaker(FS, "/pocket"), new Uint8Array(), await contents];
    for (const [number, name] of Object.keys(packs).entries()) {
      const nodes = listed[name].map(([path, size]) => Object.assign(add(path, empty), { usedBytes: size }));
      absent.set(name, nodes);
      const open = () => {
        if (!absent.has(name)) return;
        missed = true;
        throw new FS.ErrnoError(NO_SUCH_FILE);
      };
      if (loaded[number]) fill(name, loaded[number], nodes);
      else for (const node of nodes) node.stream_ops = { ...node.stream_ops, open };
    }
  }

  /** @template T @param {() => T} work */
  function whole(work) {
    try {
      const done = work();
      if (!missed) return done;
    } catch (error) {
      if (!missed) throw error;
    }
    throw new Incomplete();
  }

  const pyodide = await loadPyodide({
    indexURL: OURS,
    env: { PYTHONPATH: "/pocket", PYTHONDONTWRITEBYTECODE: "1" },
    createPyodideModule: createLinked,
    lockFileContents,
    fsInit,
    _loadSnapshot: snapshot.from,
    _makeSnapshot: snapshot.toTake,
  });
  /** @param {string} code */
  const run = (code) => whole(() => pyodide.runPython(code));
  const stored = await reading;
  const folder = new DataFolder(pyodide.FS, stored);
  run(snapshot.from ? "pocket.wake()" : START);
  const answer = run("lambda head, body: pocket.answer(head, body.to_bytes())");
  return {
    release,
    folder,
    head: stored.head,
    isComplete: () => !absent.size,
    /** Takes in the parts that have arrived since it started. */
    async complete() {
      for (const [name, nodes] of absent) {
        const content = await unpacked(name);
        if (content) fill(name, content, nodes);
      }
    },
    /** @param {object} head @param {ArrayBuffer} body */
    answer: (head, body = new ArrayBuffer(0)) => whole(() => answerOf(answer(JSON.stringify(head), body))),
    tablePage() {
      const page = run("pocket.table_page()");
      return page ? answerOf(page) : null;
    },
    tidy: () => run("pocket.tidy()"),
    /** @returns {Uint8Array<ArrayBuffer>} */
    takeSnapshot() {
      run("from referee.pocket.rehearsal import warm_up; warm_up(pocket); gc.collect(); gc.freeze()");
      return pyodide.makeMemorySnapshot();
    },
  };
}
