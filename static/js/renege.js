// The points start as they were tapped at the table, and the page says what they score with the penalty. Reads data-preview.
import { choices } from "./choices.js";
import { ask, on } from "./page.js";
import { deal, reveal } from "./when.js";

async function previewRenege() {
  const question = () => deal() && `${choices.of(deal())}`;
  const [asked, would] = [question(), document.getElementById("would")];
  const save = deal().querySelector("button.primary");
  would.hidden = true;
  save.disabled = false;
  const reply = await ask(`${deal().dataset.preview}?${asked}`);
  if (reply.status !== 200 || asked !== question()) return;
  const { why, refusal } = JSON.parse(reply.text);
  Object.assign(would, { textContent: why || refusal, hidden: false });
  save.disabled = Boolean(refusal);
}

function startRenege() {
  if (!deal()) return;
  // These were answered on the step before.
  choices.restore(new Set(["taps", "identity", "revoke", "partner", "trump"]));
  reveal();
  previewRenege();
}

on("change", choices.keep);
on("change", previewRenege);
on("updated", startRenege);
startRenege();
