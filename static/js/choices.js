// The choices tapped so far survive a reload, and any update that leaves this deal open.
// Reads data-game, data-deal, data-saw, data-turn, data-shared.
import { app, fieldsOf } from "./page.js";
import { shelf } from "./shelf.js";
import { deal } from "./when.js";

export const choices = {
  /** Names the deal being entered, so that choices are never carried into another. @param {HTMLElement} root */
  turn: (root) => [root.dataset.deal, root.dataset.saw?.split(".").slice(3), ...[...root.querySelectorAll("input[data-turn]")].map((input) => input.value)].join(),

  /** @param {HTMLFormElement} form @param {HTMLButtonElement} [submitter] */
  of(form, submitter) {
    const fields = fieldsOf(form, submitter);
    for (const name of ["csrf_token", "saw", "phase"]) fields.delete(name);
    return fields;
  },

  kept() {
    const kept = shelf.get("choices")[app.dataset.game];
    return kept?.turn === choices.turn(app) ? new URLSearchParams(kept.fields) : null;
  },
  keep: () => shelf.setPart("choices", app.dataset.game, { turn: choices.turn(app), fields: `${choices.of(deal())}` }),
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
