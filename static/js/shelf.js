// What the phone keeps. Where its storage is full or switched off, that lasts only as long as the page.
import { root } from "./page.js";

export const shelf = {
  unkept: /** @type {Record<string, string>} */ ({}),
  get(/** @type {string} */ name, blank = {}) {
    try {
      return JSON.parse(shelf.unkept[name] ?? localStorage[root + name] ?? null) ?? blank;
    } catch {
      return blank;
    }
  },
  set(/** @type {string} */ name, /** @type {unknown} */ value) {
    shelf.unkept[name] = JSON.stringify(value);
    try {
      localStorage[root + name] = shelf.unkept[name];
      delete shelf.unkept[name];
    } catch {}
  },
  /** One part of what is kept under a name. With no value, it is taken out. @type {(name: string, part: string, value?: object) => void} */
  setPart: (name, part, value) => shelf.set(name, { ...shelf.get(name), [part]: value }),
};
