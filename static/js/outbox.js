// Saves wait here, on the phone, until the server has judged them. Each has a key, so sending twice is safe.
// Reads data-csrf, data-basis, data-score.
import { live } from "./live.js";
import { afterPaint, app, appIn, ask, emit, on, parse } from "./page.js";
import { shelf } from "./shelf.js";

export const newKey = () => [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");

export const outbox = {
  /** By game: why its first save waits. @type {Map<string, {question?: HTMLElement, cause?: string, hopeless?: boolean}>} */
  trouble: new Map(),
  busy: false,
  timer: 0,
  all: () => /** @type {Save[]} */ (shelf.get("outbox", [])),
  of: (/** @type {string} */ game) => outbox.all().filter((save) => save.game === game),
  keep(/** @type {Save[]} */ saves) {
    shelf.set("outbox", saves);
    window.onbeforeunload = saves.length && shelf.unkept.outbox ? (event) => event.preventDefault() : null;
  },
  // The server tells two phones' accounts of one deal from two deals by when they were tapped.
  waited: (/** @type {Save} */ save) => `${Math.round((Date.now() - save.tapped) / 1000)}`,
  remove: (/** @type {Save[]} */ ...gone) => outbox.keep(outbox.all().filter((save) => !gone.some(({ key }) => key === save.key))),
  amend: (/** @type {Save} */ { key }, /** @type {Partial<Save>} */ changes) => outbox.keep(outbox.all().map((save) => (save.key === key ? { ...save, ...changes } : save))),

  // The caller emits "outbox", once its page is ready to be drawn.
  add(/** @type {Save} */ save) {
    save.key = newKey();
    save.tapped = Date.now();
    save.follows = outbox.of(save.game).at(-1)?.key || save.follows;
    outbox.keep([...outbox.all(), save]);
    live.round++;
    afterPaint(outbox.send);
    return save;
  },

  async send() {
    if (outbox.busy) return;
    outbox.busy = true;
    clearTimeout(outbox.timer);
    const tried = new Set();
    const untried = () => outbox.all().find((save) => !tried.has(save.game))?.game;
    for (let game = untried(); game; game = untried()) {
      const save = nextToSend(game);
      if (save && !(await post(save)) && nextToSend(game)?.key === save.key) tried.add(game);
      emit("outbox");
    }
    outbox.busy = false;
    if (tried.size) outbox.timer = setTimeout(() => document.hidden || outbox.send(), 2000);
  },
};

/** @type {(game: string) => Save} */
const nextToSend = (game) => (dropUndoneQuestion(game) || dropOvertakenDraft(game) ? nextToSend(game) : outbox.of(game)[0]);

// The server has not taken the first save, and its Undo is waiting, so there is nothing to ask.
function dropUndoneQuestion(/** @type {string} */ game) {
  const [head, second, third] = outbox.of(game);
  if (!second?.undo || head.undo || !outbox.trouble.get(game)?.question) return false;
  if (third) outbox.amend(third, { follows: head.follows, before: head.before });
  outbox.remove(head, second);
  outbox.trouble.delete(game);
  live.refresh();
  return true;
}

// A bid that is still waiting adds nothing to the whole hand behind it, but the time it was tapped.
function dropOvertakenDraft(/** @type {string} */ game) {
  const [head, second] = outbox.of(game);
  if (!head?.draft || second?.url !== head.url) return false;
  // Until then each tap stays apart, for Undo to take back, unless the server has refused or queried the first.
  const why = outbox.trouble.get(game);
  if (!why?.question && !why?.cause && outbox.of(game).every((save) => save.draft)) return false;
  outbox.amend(second, { follows: head.follows, saw: head.saw, before: head.before, began: head.began || head.tapped });
  outbox.remove(head);
  return true;
}

function bodyOf(/** @type {Save} */ save) {
  const { key, saw = "", follows = "", basis } = save;
  const showing = (basis === app.dataset.basis && basis) || "";
  const since_bid = `${Math.round((save.tapped - (save.began || save.tapped)) / 1000)}`;
  const body = new URLSearchParams(save.fields);
  for (const field of Object.entries({ key, saw, follows, showing, waited: outbox.waited(save), since_bid, csrf_token: app.dataset.csrf })) body.set(...field);
  const next = outbox.of(save.game).find((each) => !each.draft && each.tapped > save.tapped);
  if (next) body.set("next_waited", outbox.waited(next));
  return body;
}

/** Whether it landed. @param {Save} save */
async function post(save) {
  const slow = setTimeout(() => outbox.trouble.has(save.game) || (outbox.trouble.set(save.game, {}) && emit("outbox")), 1500);
  const { status, text } = await ask(save.url, { method: "POST", body: bodyOf(save) });
  clearTimeout(slow);
  const page = parse(text);
  if (status === 200 && appIn(page)) {
    outbox.remove(save);
    outbox.trouble.delete(save.game);
    const [waiting] = outbox.of(save.game);
    if (waiting) outbox.amend(waiting, { before: appIn(page).dataset.score || save.after });
    emit("landed", { save, next: appIn(page) });
    return true;
  }
  const cause = page.getElementById("cause")?.textContent;
  outbox.trouble.set(save.game, { question: page.getElementById("question"), cause, hopeless: cause && status !== 503 });
  return false;
}

on("wake", outbox.send);
addEventListener("storage", () => emit("outbox"));
if (outbox.all().length) setTimeout(outbox.send);
