// The choices tapped so far, and the step on show, survive a reload, and any update that leaves this deal open.
// Reads data-game, data-deal, data-saw, data-seated, data-turn, data-shared.
import { app, fieldsOf } from "./page.js";
import { shelf } from "./shelf.js";
import { deal } from "./when.js";

function fieldsWithout(/** @type {URLSearchParams} */ fields, /** @type {string[]} */ ...names) {
  for (const name of ["csrf_token", "saw", ...names]) fields.delete(name);
  return fields;
}

export const choices = {
  /** Names the deal being entered, so that choices are never carried into another. @param {HTMLElement} root */
  turn: (root) => [root.dataset.deal, root.dataset.saw?.split(".")[3], root.dataset.seated, ...[...root.querySelectorAll("input[data-turn]")].map((input) => input.value)].join(),

  /** @param {HTMLFormElement} form @param {HTMLButtonElement} [submitter] */
  of: (form, submitter) => fieldsWithout(fieldsOf(form, submitter), "phase"),

  kept() {
    const kept = shelf.get("choices")[app.dataset.game];
    return kept?.turn === choices.turn(app) ? new URLSearchParams(kept.fields) : null;
  },
  keep: () => shelf.setPart("choices", app.dataset.game, { turn: choices.turn(app), fields: `${fieldsWithout(fieldsOf(deal()))}` }),
  forget: () => shelf.setPart("choices", app.dataset.game),
  restore(/** @type {{has(name: string): boolean}} */ except = new Set()) {
    const kept = choices.kept();
    for (const input of /** @type {Iterable<HTMLInputElement>} */ ((kept && deal()?.elements) || [])) {
      if (!kept.has(input.name) || except.has(input.name) || "shared" in input.dataset) continue;
      if (input.type === "radio") input.checked = kept.get(input.name) === input.value;
      else input.value = kept.get(input.name);
    }
  },
};
