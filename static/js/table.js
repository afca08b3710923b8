// The table screen: a tap shows the next step at once, and the outbox does the saving.
// A page has a `stamp`, by which it is polled; a `basis`, the score that a preview is for; and `saw`, which a save
// tells the server. A save made before the page has caught up also names the one that it `follows`.
// Reads data-game, data-stamp, data-basis, data-saw, data-follows, data-deal, data-score, data-confirmed, data-own,
// data-build; on a form data-save, data-draft, data-waits, data-when, data-preview; and on its parts data-needed, data-says, data-undo, data-redo, data-set, data-shared.
import "./aloud.js";
import { choices } from "./choices.js";
import { live } from "./live.js";
import "./one-question.js";
import { newKey, outbox } from "./outbox.js";
import { afterPaint, app, ask, emit, morph, on, root } from "./page.js";
import { preview } from "./preview.js";
import { shield } from "./tap-guard.js";
import { deal, inSight, reveal } from "./when.js";

export const table = {
  game: app.dataset.game,
  // The steps chosen by a link, which an update must not turn back.
  picked: /** @type {Record<string, string>} */ ({}),
  waiting: () => outbox.of(table.game),

  save(/** @type {Omit<Save, "game" | "saw" | "deal"> & Partial<Save>} */ parts) {
    const { game, saw, follows, deal, score } = app.dataset;
    const save = outbox.add({ game, saw, follows, deal, before: table.waiting().length ? undefined : score, ...parts });
    app.dataset.follows = save.key;
    return save;
  },

  // Without the server's word on the new score, the step changes here and running-totals.js sees to the rest.
  advance(/** @type {Save} */ save) {
    Object.assign(app.dataset, { deal: save.deal, follows: save.key, stamp: "" });
    delete app.dataset.score;
    if (!save.draft) delete app.dataset.basis;
    for (const button of app.querySelectorAll("button[data-undo]")) button.disabled = false;
    for (const part of app.querySelectorAll("[data-redo], .merged, #overtaken")) part.hidden = true;
    document.getElementById("last")?.replaceChildren(save.says);
    emit("saved", save);
    emit("outbox");
  },

  replace(/** @type {HTMLElement} */ next) {
    const moved = !choices.areFor(choices.turn(next));
    morph(app, next);
    if (moved) table.clear();
  },

  clear() {
    for (const form of app.querySelectorAll("form[autocomplete]")) form.reset();
  },

  settle() {
    if (deal()) reveal();
    preview.label();
    emit("settled");
    afterPaint(preview.ask);
  },
  focus: () => inSight("h2[tabindex]")[0]?.focus({ preventScroll: true }),
};

// The finish card brings its own script, so that a game in play loads without it.
const finishScript = document.createElement("script");
on("settled", () => {
  const text = /** @type {HTMLTemplateElement} */ (document.getElementById("finish-script"))?.content.textContent;
  if (text && !finishScript.text) document.body.append(Object.assign(finishScript, { text }));
});

// While nobody is waiting, the other step of a hand is laid out unseen, so that a tap has only to show it.
function readyNextStep() {
  const step = deal()?.dataset.preview && (deal().hidden ? deal() : app.querySelector("main > [data-when]"));
  if (!step) return;
  step.setAttribute("hidden", "ready");
  step.lastElementChild.getBoundingClientRect();
}
on("settled", () => afterPaint(() => afterPaint(readyNextStep)));
// The browser sets these up on first use, which would otherwise be during the first tap.
addEventListener("load", () => afterPaint(() => [PointerEvent, window.SubmitEvent, newKey(), preview.question()]));
live.held = () => table.waiting().length > 0;

/** Marks a choice that is still wanted. @param {AppEvents["submit"]} event */
function mayBeSaved({ target: form, submitter }) {
  const wanted = inSight("[data-needed]", form).find((group) => !group.querySelector(":checked"));
  wanted?.classList.add("wanted");
  const early = "waits" in form.dataset && table.waiting().length;
  return !wanted && !early && submitter?.offsetParent && !submitter.closest("[hidden], [aria-disabled]");
}

/** The save in words, for as long as it is unsent. @param {AppEvents["submit"]} event */
function inWords({ target: form, submitter }) {
  const chosen = inSight(":checked[aria-label]:not([data-shared])", form);
  const told = [...chosen, submitter].map((part) => part.dataset.says || part.getAttribute("aria-label"));
  return [form === deal() && document.getElementById("news").textContent, ...told].filter(Boolean).join(", ");
}

// Only the head of the queue can have reached the server, so any other is ours to take back.
// One whose totals are already on show is left for the server to undo.
function takeBack() {
  const [unsent, before] = table.waiting().reverse();
  if (!before || unsent.undo || unsent.basis) return false;
  outbox.remove(unsent);
  table.advance(before);
  return true;
}

function record(/** @type {AppEvents["submit"]} */ event) {
  const { target: form, submitter } = event;
  const next = form === deal() ? preview.fresh()?.next : undefined;
  const url = submitter.getAttribute("formaction") || form.getAttribute("action");
  const [draft, undo, redo] = ["draft" in form.dataset, "undo" in submitter.dataset, "redo" in submitter.dataset];
  const [fields, says] = [`${choices.of(form, submitter)}`, inWords(event)];
  const inPlay = +app.dataset.deal + (draft || undo || redo ? 0 : 1);
  const save = table.save({ url, fields, says, draft, undo, redo, deal: inPlay, basis: next?.dataset.basis, after: next?.dataset.score });
  if (!next) return table.advance(save);
  table.replace(next);
  Object.assign(app.dataset, { follows: save.key, stamp: "" });
  emit("outbox");
}

on("submit", (event) => {
  if (!("save" in event.target.dataset)) return;
  if (!mayBeSaved(event)) return event.preventDefault();
  if (!("undo" in event.submitter.dataset && takeBack())) record(event);
  // Only now: if anything above failed, the browser posts the form itself.
  event.preventDefault();
  choices.forget();
  table.picked = {};
  table.settle();
  afterPaint(table.focus);
});

on("change", ({ target }) => {
  target.closest(".wanted")?.classList.remove("wanted");
  if (target.form !== deal()) return;
  if (!("shared" in target.dataset)) choices.keep();
  table.settle();
});

on("click", (event) => {
  const link = event.target.closest("[data-set]");
  if (link) {
    event.preventDefault();
    const [name, value] = link.getAttribute("data-set").split(" ");
    deal().elements[name].value = table.picked[name] = value;
    if (choices.kept()) choices.keep();
    shield();
    table.settle();
    afterPaint(table.focus);
  } else if (event.target.closest("#overtaken button")) {
    choices.forget();
    live.refresh();
  }
});

// Over plain http a page that is left cannot be reopened without the server, so make sure that it is there.
on("click", async (event) => {
  const wayOut = /** @type {HTMLAnchorElement} */ (event.target.closest("a:not([data-set]), form:not([data-save]) button:not([form]), [form=separate]"));
  const doubtful = document.body.matches(".away") || (outbox.trouble.has(table.game) && table.waiting().length);
  if (!wayOut || !doubtful || !event.isTrusted || (wayOut.href && navigator.serviceWorker?.controller)) return;
  event.preventDefault();
  if ((await ask(`${root}/health`, {}, 2000)).status) wayOut.click();
  else alert(`“${wayOut.textContent}” needs the server, which is out of reach. Nothing is lost.`);
});

// An Undo or a Redo can give the deal in play another id, which the page could not foresee. What was tapped since is for that deal.
function followUndo(/** @type {Save} */ undo, /** @type {HTMLElement} */ next) {
  const [shift, kept, later] = [+next.dataset.deal - +undo.deal, choices.kept(), table.waiting()];
  if (!(kept || later.length)) return;
  for (const save of later) outbox.amend(save, { deal: +save.deal + shift });
  app.dataset.deal = `${+app.dataset.deal + shift}`;
  if (kept) choices.keep();
}

on("landed", ({ detail: { save, next } }) => {
  if (save.game !== table.game) return;
  if ((save.undo || save.redo) && "own" in next.dataset) followUndo(save, next);
  if (table.waiting().length) return;
  const { confirmed, build, stamp, saw } = next.dataset;
  if (!confirmed) return live.merge(next);
  if (confirmed !== app.dataset.basis) return live.refresh();
  // The page already shows what the server would send, and lacks only these.
  const same = /** @type {HTMLElement} */ (app.cloneNode(true));
  delete Object.assign(same.dataset, { build, stamp, saw }).follows;
  live.merge(same);
});

// Someone is entering the hand that has just changed. They finish, and the server compares the two.
function showOvertaken(/** @type {HTMLElement} */ next) {
  morph(app.querySelector(".totals"), next.querySelector(".totals"));
  app.dataset.stamp = next.dataset.stamp;
  delete app.dataset.basis;
  delete app.dataset.score;
  document.getElementById("overtaken").hidden = false;
}

function catchUp(/** @type {HTMLElement} */ next) {
  table.replace(next);
  choices.restore();
  for (const [name, value] of Object.entries(table.picked)) deal()?.elements[name].setAttribute("value", value);
  for (const suit of app.querySelectorAll("input[data-shared]")) suit.checked = suit.defaultChecked;
}

on("update", (event) => {
  event.preventDefault();
  const moved = !choices.areFor(choices.turn(event.detail));
  if (moved && choices.kept()) showOvertaken(event.detail);
  else {
    if (moved) table.picked = {};
    catchUp(event.detail);
  }
  table.settle();
  // The step that had the focus may have gone, as when an Undo lands.
  if (document.activeElement.closest("[hidden]")) afterPaint(table.focus);
});

on("outbox", () => document.body.classList.toggle("unsent", table.waiting().length > 0));

// After every script of the page, so that the game's own can hear "saved".
addEventListener("DOMContentLoaded", () => {
  const asked = new URLSearchParams(location.search);
  const unsent = table.waiting();
  // A page kept on the phone may be older than the saves that have landed since.
  if (unsent.length && unsent[0].before !== app.dataset.score) delete app.dataset.basis;
  if (unsent.length) table.advance(unsent.at(-1));
  // An address that brings choices, as a check's does, has also chosen the step.
  choices.restore(new Set(asked.toString() ? [...asked.keys(), "phase"] : []));
  if (asked.toString() && deal()) {
    if (asked.has("phase")) table.picked = { phase: deal().elements.phase.value };
    else choices.keep();
    history.replaceState(null, "", location.pathname);
  }
  emit("outbox");
  table.settle();
});
