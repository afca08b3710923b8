// The data folder in IndexedDB, in blocks, so that a save writes only what it changed.
// Each write is one transaction: the folder is always as it stood at the end of some request.
import { ROOT } from "./parts.js";

export const BLOCK = 32 * 1024;

/**
 * @typedef {Record<string, {size: number, mtime: number}>} Listing
 * @typedef {{stamp: string, release: import("./parts.js").Release, files: Listing}} Head
 * @typedef {{head?: Head, contents: Map<string, Uint8Array>}} Stored
 * @typedef {{path: string, at: number, bytes: Uint8Array}} Block
 * @typedef {{files: Listing, blocks: Block[], cut: Map<string, number>}} Changes `cut` says how many blocks a file keeps.
 */

/** The storage is no longer what this worker read: it was cleared, or another worker wrote to it. */
export class Overtaken extends Error {}

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

async function connect() {
  const request = indexedDB.open(`pocket ${ROOT}`);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("notes");
    request.result.createObjectStore("blocks", { keyPath: ["path", "at"] });
  };
  const database = await result(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Resolves once the transaction is on the disk.
 * @template T @param {IDBTransactionMode} mode @param {(notes: IDBObjectStore, blocks: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(["notes", "blocks"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
    const working = work(transaction.objectStore("notes"), transaction.objectStore("blocks")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error || error;
    });
    return (await Promise.all([working, ended]))[0];
  } catch (error) {
    connection = null; // Safari can lose one without saying so
    throw error;
  }
}

/** @returns {Promise<Stored>} */
export async function read() {
  /** @type {[Head | undefined, Block[]]} */
  const [head, all] = await transact("readonly", (notes, blocks) => Promise.all([result(notes.get("head")), result(blocks.getAll())]));
  const contents = new Map(Object.entries(head?.files || {}).map(([path, { size }]) => [path, new Uint8Array(size)]));
  for (const { path, at, bytes } of all) {
    const file = contents.get(path);
    file?.set(bytes.subarray(0, file.length - at * BLOCK), at * BLOCK);
  }
  return { head, contents };
}

/** @param {Head | undefined} before @param {import("./parts.js").Release} release @param {Changes} changes */
export function write(before, release, { files, blocks: changed, cut }) {
  return transact("readwrite", async (notes, blocks) => {
    if ((await result(notes.get("head")))?.stamp !== before?.stamp) throw new Overtaken();
    for (const [path, at] of cut) blocks.delete(IDBKeyRange.bound([path, at], [path, Infinity]));
    for (const block of changed) blocks.put(block);
    const head = { stamp: crypto.randomUUID(), release, files };
    notes.put(head, "head");
    notes.delete("table"); // so that it can never show an old score
    return head;
  });
}

/** @param {"head" | "table" | "failed"} name */
export const note = (name) => transact("readonly", (notes) => result(notes.get(name)));

/** @param {"table" | "failed"} name @param {unknown} value @param {Head} [asOf] Then only if the data is still so. */
export function keepNote(name, value, asOf) {
  return transact("readwrite", async (notes) => {
    if (!asOf || (await result(notes.get("head")))?.stamp === asOf.stamp) notes.put(value, name);
  });
}
