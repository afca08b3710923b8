// Keeps a page current: asks whether its stamp has changed, and merges the answer in place.
const app = document.getElementById("app");
const emit = (name, detail) => app.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

// For work that a tap need not wait for.
const afterPaint = (work) => (document.hidden ? setTimeout(work) : requestAnimationFrame(() => setTimeout(work)));

function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

// A hotel's sign-in page also answers 200, and may even have an #app.
const appIn = (page) => page.querySelector("#app[data-build]");

// Changing only what differs keeps the focus, the choices made and a tap in progress.
function morph(node, next) {
  if (node.nodeName !== next.nodeName || node.id !== next.id) return node.replaceWith(next.cloneNode(true));
  if (node.isEqualNode(next)) return;
  if (!node.attributes) return void (node.nodeValue = next.nodeValue);
  for (const { name } of [...node.attributes]) if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const old = [...node.childNodes];
  next.childNodes.forEach((child, i) => (old[i] ? morph(old[i], child) : node.append(child.cloneNode(true))));
  old.slice(next.childNodes.length).forEach((child) => child.remove());
}

// Resolves to null when the server is out of reach.
async function ask(url, options = {}, wait = 6000) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), wait);
  try {
    const headers = { "X-Part": "1", ...options.headers };
    const reply = await fetch(url, { cache: "no-store", ...options, headers, signal: stop.signal });
    return { status: reply.status, text: await reply.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

let screenLock;
function keepScreenOn() {
  if (!("awake" in app.dataset) || screenLock?.released === false) return;
  navigator.wakeLock?.request("screen").then((lock) => (screenLock = lock), () => {});
}
// An iPhone grants it only during a tap.
addEventListener("click", keepScreenOn, true);

const live = {
  // Bumped by every save, so that an answer to an older question is dropped.
  round: 0,
  held: () => false,
  stirred: Date.now(),
  show(html) {
    const next = appIn(parse(html));
    if (next) live.merge(next);
  },
  merge(next) {
    if (next.dataset.build !== app.dataset.build) return location.reload();
    if ("confirmed" in next.dataset) {
      if (next.dataset.confirmed !== app.dataset.basis) return live.refresh();
      // The page already shows what the server would send, and lacks only its stamps.
      const { live, saw } = next.dataset;
      delete Object.assign((next = app.cloneNode(true)).dataset, { live, saw }).follows;
    }
    live.stirred = Date.now();
    if (emit("update", next)) morph(app, next);
    emit("updated");
  },
  refresh() {
    if ("live" in app.dataset) app.dataset.live = "";
    live.poll();
  },
  async poll() {
    clearTimeout(live.timer);
    if (!("live" in app.dataset) || document.hidden) return;
    const round = ++live.round;
    if (!live.held()) {
      const reply = await ask(location.href, { headers: { "If-None-Match": `W/"${app.dataset.live}"` } });
      if (round !== live.round) return live.later();
      const next = reply && appIn(parse(reply.text));
      document.body.classList.toggle("away", next ? reply.status >= 500 : reply?.status !== 304);
      if (next && reply.status === 200) live.merge(next);
      else if (next && [403, 404].includes(reply.status)) return location.reload();
    }
    live.later();
  },
  later() {
    clearTimeout(live.timer);
    // A hand takes minutes, so only a table left for a long while counts as idle.
    live.timer = setTimeout(live.poll, Date.now() - live.stirred > 20 * 60e3 ? 10e3 : 1000);
  },
  wake() {
    live.stirred = Date.now();
    if (document.hidden) return;
    keepScreenOn();
    emit("wake");
    live.poll();
  },
};

document.addEventListener("visibilitychange", live.wake);
addEventListener("online", live.wake);
addEventListener("pointerdown", () => (live.stirred = Date.now()));
addEventListener("pageshow", (event) => {
  const fromHistory = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (fromHistory) return live.wake();
  keepScreenOn();
  live.later();
});
