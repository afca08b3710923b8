// Python's files, which are in memory: laying them out, and seeing which blocks of the data it has changed.
import { BLOCK } from "./storage.js";

/**
 * Emscripten's file system and its nodes, which have no published types.
 * @typedef {any} FileSystem
 * @typedef {any} Node
 */

export const DATA = "/data";
// SQLite makes its index of the log afresh, and a hidden folder holds a file that is still being written.
const NEVER_STORED = /^\.|-shm$/;

/** Far quicker than writing each file, and copies nothing. @param {FileSystem} FS @param {string} root */
export function fileMaker(FS, root) {
  const { MEMFS } = FS.filesystems;
  const folders = new Map([["", FS.mkdir(root)]]);
  /** @param {string} path @param {number} mode @returns {Node} */
  const make = (path, mode) => {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, Math.max(0, slash));
    if (!folders.has(parent)) folders.set(parent, make(parent, 0o40777));
    return MEMFS.createNode(folders.get(parent), path.slice(slash + 1), mode, 0);
  };
  return (/** @type {string} */ path, /** @type {Uint8Array} */ contents) =>
    Object.assign(make(path, 0o100666), { contents, usedBytes: contents.length });
}

export class DataFolder {
  /** @param {FileSystem} FS @param {import("./storage.js").Stored} stored */
  constructor(FS, { head, contents }) {
    const add = fileMaker(FS, DATA);
    for (const [path, bytes] of contents) add(path, bytes).mtime = head?.files[path].mtime;
    this.root = FS.lookupPath(DATA).node;
    /** @type {Map<Node, Set<number>>} */
    this.written = new Map();
    this.stored = this.list();
    const write = FS.write;
    FS.write = (/** @type {any} */ stream, /** @type {any[]} */ ...how) => {
      const length = write(stream, ...how);
      if (stream.path?.startsWith(`${DATA}/`)) this.mark(stream.node, how[3] ?? stream.position - length, length);
      return length;
    };
  }

  /** @param {Node} node @param {number} from @param {number} length */
  mark(node, from, length) {
    const blocks = this.written.get(node) || new Set();
    for (let at = Math.floor(from / BLOCK); length > 0 && at * BLOCK < from + length; at++) blocks.add(at);
    this.written.set(node, blocks);
  }

  /** @returns {Map<string, {node: Node, size: number}>} */
  list(folder = this.root, prefix = "", found = new Map()) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (NEVER_STORED.test(name)) continue;
      if (node.isFolder) this.list(node, `${prefix}${name}/`, found);
      else found.set(prefix + name, { node, size: node.usedBytes });
    }
    return found;
  }

  /** All that differs from the storage, and the files that it is in. */
  changes() {
    const now = this.list();
    /** @type {import("./storage.js").Changes & {paths: Set<string>}} */
    const changes = { files: {}, blocks: [], cut: new Map(), paths: new Set() };
    for (const path of this.stored.keys()) if (!now.has(path)) changes.cut.set(path, 0);
    for (const [path, { node, size }] of now) {
      const was = this.stored.get(path);
      const same = was && was.node === node ? was.size : 0;
      this.mark(node, same, size - same);
      changes.files[path] = { size, mtime: node.mtime };
      if (!was || size < was.size) changes.cut.set(path, Math.ceil(size / BLOCK));
      const written = [...this.written.get(node)].filter((at) => at * BLOCK < size);
      const content = node.contents.subarray(0, size);
      for (const at of written) changes.blocks.push({ path, at, bytes: content.slice(at * BLOCK, (at + 1) * BLOCK) });
    }
    changes.paths = new Set([...changes.cut.keys(), ...changes.blocks.map((block) => block.path)]);
    return changes;
  }

  isStored() {
    this.stored = this.list();
    this.written.clear();
  }
}
