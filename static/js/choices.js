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
  /**
   * Names the deal being entered, so that choices are never carried into another. It does so by the players' ids
   * and again by their names, since a restore changes the one and a rename the other. @param {HTMLElement} root
   */
  turn(root) {
    const [sides, ...names] = root.dataset.saw?.split(".").slice(3) ?? [];
    const said = [...root.querySelectorAll("input[data-turn]")].map((input) => input.value);
    return [root.dataset.seated, names].map((people) => [root.dataset.deal, sides, people, said].join());
  },
  /** Whether that is the deal on the page. @param {string[]} turn */
  areFor: (turn) => choices.turn(app).some((way, at) => way === turn[at]),

  /** @param {HTMLFormElement} form @param {HTMLButtonElement} [submitter] */
  of: (form, submitter) => fieldsWithout(fieldsOf(form, submitter), "phase"),

  kept() {
    const kept = shelf.get("choices")[app.dataset.game];
    return kept && choices.areFor(kept.turn) ? new URLSearchParams(kept.fields) : null;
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
