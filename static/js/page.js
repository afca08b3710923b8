// The page's #app and its events, and fetching and merging newer copies of it.
// Reads data-build, data-root.
export const app = document.getElementById("app");
/** The path that the app is under. The pocket edition may share its origin, and so its storage, with a server. */
export const root = app.dataset.root ?? "";

/** @type {<Name extends keyof AppEvents>(name: Name, listener: (event: AppEvents[Name]) => unknown, at?: HTMLElement) => void} */
export const on = (name, listener, at = app) => at.addEventListener(name, /** @type {EventListener} */ (listener));
/** False if a listener cancelled it. @type {(name: keyof AppEvents, detail?: object) => boolean} */
export const emit = (name, detail) => app.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

/** For work that a tap need not wait for. @param {() => unknown} work */
export const afterPaint = (work) => (document.hidden ? setTimeout(work) : requestAnimationFrame(() => setTimeout(work)));

export const cameBack = () => /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0])?.type === "back_forward";

/** What a form would send. @param {HTMLFormElement} form @param {HTMLButtonElement} [submitter] */
export function fieldsOf(form, submitter) {
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  return fields;
}

/** Writing the same words again would cost a layout, and have a screen reader repeat them. @param {Node} place @param {string} text */
export function write(place, text) {
  if (place && place.textContent !== text) place.textContent = text;
}

export const parse = (html = "") => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/** A hotel's sign-in page also answers 200, and may even have an #app. @param {DocumentFragment} page */
export const appIn = (page) => page.querySelector("#app[data-build]");

function copyAttributes(/** @type {Element} */ node, /** @type {Element} */ next) {
  for (const name of node.getAttributeNames()) if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  for (const name of next.getAttributeNames()) if (node.getAttribute(name) !== next.getAttribute(name)) node.setAttribute(name, next.getAttribute(name));
}

/** Changing only what differs keeps the focus, the choices made and a tap in progress. @param {ChildNode} node @param {Node} next */
export function morph(node, next) {
  if (node.isEqualNode(next)) return;
  const alike = node instanceof Element && next instanceof Element && node.nodeName === next.nodeName && node.id === next.id;
  if (!alike) return node.replaceWith(next.cloneNode(true));
  copyAttributes(node, next);
  // The lists `childNodes` and `attributes` would make this twice as slow, and Save waits for it.
  let old = node.firstChild;
  for (let child = next.firstChild; old || child; child = child?.nextSibling) {
    const following = old?.nextSibling;
    if (!child) old.remove();
    else if (old) morph(old, child);
    else node.append(child.cloneNode(true));
    old = following;
  }
}

/** The status is 0 when the server is out of reach. @param {string} url @param {RequestInit} options */
export async function ask(url, options = {}, wait = 6000) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), wait);
  try {
    const headers = { "X-Part": "1", ...options.headers };
    const reply = await fetch(url, { cache: "no-store", ...options, headers, signal: stop.signal });
    return { status: reply.status, text: await reply.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}
