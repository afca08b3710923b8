// The parts of a release: fetched once, checked by hash, and kept unpacked.

/**
 * @typedef {{url: string, size: number, sha256: string, later: boolean}} Part
 * @typedef {{id: string, parts: Record<string, Part>}} Release
 */

// Another site on the same origin shares its caches and databases.
export const ROOT = new URL(".", self.location.href).href;
const shelf = () => caches.open(`pocket ${ROOT}`);

export class NotFetched extends Error {}

/** @typedef {new (packed: ReadableStream) => ReadableStream} Unpacker */
/** @type {Unpacker} */
let Unpacking;
/** @param {Unpacker} unpacker */
export const unpackWith = (unpacker) => (Unpacking = unpacker);

/** @param {Part} part */
export const kept = async (part) => (await shelf()).match(ROOT + part.url);

/** @param {Part} part @param {(bytes: number) => void} arrived */
async function download(part, arrived) {
  const chunks = [];
  try {
    const reader = (await fetch(ROOT + part.url, { cache: "no-store" })).body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      arrived(read.value.length);
    }
  } catch {
    throw new NotFetched(part.url);
  }
  const packed = new Blob(chunks);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
  if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== part.sha256) throw new NotFetched(part.url);
  const content = await new Response(new Unpacking(packed.stream())).arrayBuffer();
  await (await shelf()).put(ROOT + part.url, new Response(content, { headers: { "Content-Type": "application/wasm" } }));
}

/** Fetches those that the phone lacks. @param {Part[]} parts @param {(done: number, total: number) => void} tell */
export async function fetchAll(parts, tell = () => {}) {
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const arrived = (/** @type {number} */ bytes) => {
    done += bytes;
    tell(done, total);
  };
  const results = await Promise.allSettled(parts.map(async (part) => ((await kept(part)) ? arrived(part.size) : download(part, arrived))));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** @param {Part} part */
export async function needed(part) {
  return (await kept(part)) || download(part, () => {}).then(() => kept(part));
}

/** Python's memory with the app loaded, made on the phone. @param {Release} release */
export function snapshotOf(release) {
  const url = `${ROOT}snapshot-${release.id}`;
  return {
    read: async () => (await shelf()).match(url),
    keep: async (/** @type {Uint8Array<ArrayBuffer>} */ memory) => (await shelf()).put(url, new Response(memory)),
    drop: async () => (await shelf()).delete(url),
  };
}

/** @param {Release} release */
export async function dropAllBut(release) {
  const wanted = Object.values(release.parts).map((part) => ROOT + part.url);
  const cache = await shelf();
  for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
}
