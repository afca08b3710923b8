// The app on this phone. It takes one request at a time, and answers only once what that changed is stored.
// Whatever goes wrong, the remedy is the same: forget this Python, and start another from the storage.
import { ROOT, dropAllBut, fetchAll, snapshotOf } from "./parts.js";
import { Incomplete, start } from "./python.js";
import * as storage from "./storage.js";

/**
 * What the app's pages are told, since Python cannot see it.
 * @typedef {{complete: boolean, failedUpdate: boolean, notStored?: "full" | "failing"}} Facts
 * @typedef {import("./python.js").Python} Python
 */

const SESSION = "session.json";

/** @param {unknown} error */
export const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

export class App {
  /** @param {import("./python.js").Runtime} runtime @param {import("./parts.js").Release} release */
  constructor(runtime, release) {
    this.runtime = runtime;
    this.release = release;
    /** @type {Python | null} */
    this.python = null;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** @type {Promise<void> | null} */
    this.fetching = null;
    /** @type {string | undefined} The data's stamp when its table was last kept. */
    this.drawn = undefined;
    this.tidied = false;
  }

  /** @template T @param {() => Promise<T>} work */
  inTurn(work) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {
      this.python = null;
    });
    return done;
  }

  /** @param {Python} python */
  async store(python, changes = python.folder.changes()) {
    python.head = await storage.write(python.head, python.release, changes);
    python.folder.isStored();
  }

  /** Starts this release on a copy of the data, migrated, and draws its pages. Nothing is stored. */
  async rehearse() {
    const python = await start(this.runtime, this.release, storage.read());
    const { status } = python.answer({ method: "GET", url: `${ROOT}games`, headers: {} });
    if (status !== 200) throw new Error(`The list of games answered ${status}.`);
    return python;
  }

  async started() {
    this.python ??= await this.open();
    return this.python;
  }

  /** The data and the release that reads it change in one write, and until then the old release serves. */
  async open() {
    const inUse = async () => (await storage.note("head"))?.release;
    const last = await inUse();
    if (last?.id === this.release.id) return this.resume(last);
    try {
      const python = await this.rehearse();
      await this.store(python);
      await dropAllBut(this.release);
      return python;
    } catch (error) {
      if (!last) throw error;
      console.error(error);
      return this.resume(await inUse());
    }
  }

  /** From a snapshot, which spares it importing the app. @param {import("./parts.js").Release} release */
  async resume(release) {
    const snapshot = snapshotOf(release);
    const from = (await snapshot.read())?.arrayBuffer();
    try {
      return await start(this.runtime, release, storage.read(), { from });
    } catch (error) {
      if (from) await snapshot.drop(); // so that a spoilt one cannot shut anyone out
      throw error;
    }
  }

  /** In a run of its own, with none of the phone's data. @param {import("./parts.js").Release} release */
  async takeSnapshot(release) {
    const snapshot = snapshotOf(release);
    if (await snapshot.read()) return;
    const python = await start(this.runtime, release, Promise.resolve({ contents: new Map() }), { toTake: true });
    await snapshot.keep(python.takeSnapshot());
  }

  /** The parts that a first game does not need. */
  fetchTheRest() {
    this.fetching ??= fetchAll(Object.values(this.release.parts)).finally(() => (this.fetching = null));
    return this.fetching;
  }

  /** @param {Python} python @param {string} url @returns {Promise<Facts>} */
  async facts(python, url) {
    const failed = url === `${ROOT}phone` && (await storage.note("failed"));
    return { complete: python.isComplete(), failedUpdate: python.release.id !== this.release.id || failed?.from === this.release.id };
  }

  /** @param {Request} request */
  async answer(request) {
    const { method, url, referrer } = request;
    const head = { method, url, headers: { ...Object.fromEntries(request.headers), referer: referrer, "user-agent": navigator.userAgent } };
    const body = await request.arrayBuffer();
    try {
      return await this.inTurn(() => this.run(head, body));
    } catch (error) {
      // Out of turn, so that a table plays on while the rest arrives.
      if (error instanceof Incomplete) await this.fetchTheRest();
      else if (!(error instanceof storage.Overtaken)) throw error;
      return this.inTurn(() => this.run(head, body));
    }
  }

  /** @param {{url: string}} head @param {ArrayBuffer} body */
  async run(head, body) {
    const python = await this.started();
    const worker = await this.facts(python, head.url);
    const answer = python.answer({ ...head, worker }, body);
    const changes = python.folder.changes();
    try {
      if (changes.paths.size) await this.store(python, changes);
    } catch (error) {
      if (error instanceof storage.Overtaken) throw error;
      // Which game the phone has open can wait for the next write, so a full phone can still be read.
      if (changes.paths.size === 1 && changes.paths.has(SESSION)) return answer;
      this.python = null;
      return (await this.started()).answer({ ...head, worker: { ...worker, notStored: isFull(error) ? "full" : "failing" } }, body);
    }
    return answer;
  }

  /** What no tap should wait for. */
  async catchUp() {
    const python = await this.inTurn(async () => {
      const python = await this.started();
      if (python.head && python.head.stamp !== this.drawn) {
        await storage.keepNote("table", python.tablePage(), python.head).catch(console.error);
        this.drawn = python.head.stamp;
      }
      return python;
    });
    if (!python.isComplete()) {
      if (!(await this.fetchTheRest().then(() => true, () => false))) return;
      await this.inTurn(python.complete);
    }
    if (this.tidied) return;
    this.tidied = true;
    await this.inTurn(async () => {
      (await this.started()).tidy();
      await this.takeSnapshot(python.release).catch(console.error);
    });
  }
}
