// Keeps a page current: asks whether its stamp has changed, and merges the answer in place.
// Reads data-stamp, data-build, data-awake.
import { app, appIn, ask, cameBack, emit, morph, parse } from "./page.js";

/** @type {WakeLockSentinel} */ let screenLock;
async function keepScreenOn() {
  if (!("awake" in app.dataset) || screenLock?.released === false) return;
  screenLock = (await navigator.wakeLock?.request("screen").catch(() => {})) || screenLock;
}
// An iPhone grants it only during a tap.
addEventListener("click", keepScreenOn, true);

export const live = {
  // Bumped by every save, so that an answer to an older question is dropped.
  round: 0,
  timer: 0,
  held: () => false,
  stirred: Date.now(),
  merge(/** @type {HTMLElement} */ next) {
    if (next.dataset.build !== app.dataset.build) return location.reload();
    live.stirred = Date.now();
    if (emit("update", next)) morph(app, next);
    emit("updated");
  },
  refresh() {
    if ("stamp" in app.dataset) app.dataset.stamp = "";
    live.poll();
  },
  async poll() {
    clearTimeout(live.timer);
    if (!("stamp" in app.dataset) || document.hidden) return;
    const round = ++live.round;
    const reply = !live.held() && (await ask(location.href, { headers: { "If-None-Match": `W/"${app.dataset.stamp}"` } }));
    if (reply && round === live.round) live.take(reply);
    live.later();
  },
  take(/** @type {{status: number, text: string}} */ { status, text }) {
    const next = appIn(parse(text));
    document.body.classList.toggle("away", next ? status >= 500 : status !== 304);
    if (next && status === 200) live.merge(next);
    else if (next && [403, 404].includes(status)) location.reload();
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
  if (event.persisted || cameBack()) return live.wake();
  keepScreenOn();
  live.later();
});
