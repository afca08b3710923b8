// The server says what Save would do. An answer is shown only for the very choices and score it was made for.
// Reads data-preview, data-basis, data-game.
import { choices } from "./choices.js";
import { outbox } from "./outbox.js";
import { app, appIn, ask, parse, write } from "./page.js";
import { deal } from "./when.js";

export const preview = {
  answer: /** @type {{question: string, label?: string, detail?: string, refusal?: string, next?: HTMLElement}} */ (null),
  asking: "",
  question: () => `${app.dataset.basis} ${deal() && choices.of(deal())}`,
  fresh: () => (preview.answer && preview.answer.question === preview.question() ? preview.answer : null),

  async ask() {
    const form = deal();
    if (!form?.dataset.preview) return;
    const question = preview.question();
    if (form.hidden || preview.fresh() || question === preview.asking) return;
    if (outbox.of(app.dataset.game).some((save) => !save.draft)) return;
    preview.asking = question;
    const reply = await ask(`${form.dataset.preview}?${choices.of(form)}`);
    if (question === preview.asking) preview.asking = "";
    if (reply.status !== 200 || reply.text[0] !== "{" || question !== preview.question()) return;
    const answer = JSON.parse(reply.text);
    if (answer.basis !== app.dataset.basis) return;
    preview.answer = { ...answer, question, next: answer.screen && appIn(parse(answer.screen)) };
    preview.label();
  },

  label() {
    const button = document.getElementById("save");
    if (!button) return;
    const { label, detail, refusal } = preview.fresh() || {};
    write(button.firstChild, label ? `Save: ${label}` : "Save");
    write(button.lastChild, detail || refusal || "");
    if (refusal) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  },
};
