// The note that says which saves are stuck in the outbox and why, and puts the server's question about one.
// Reads data-game, data-fixing, data-about, data-leaves, data-waiting.
import { outbox } from "./outbox.js";
import { app, ask, emit, fieldsOf, on } from "./page.js";
import { shelf } from "./shelf.js";

export const unsentNote = document.getElementById("outbox");
const make = (/** @type {string} */ tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

function throwAway(/** @type {string} */ game) {
  if (confirm("They will never be on the sheet. Throw them away?")) outbox.remove(...outbox.of(game));
  emit("outbox");
}

function explainStuck(/** @type {string} */ game, /** @type {boolean} */ alone) {
  const { question, cause, hopeless } = outbox.trouble.get(game);
  const saves = outbox.of(game).filter((save, i, all) => !save.draft || i === all.length - 1);
  const list = make("ol");
  list.append(...saves.map((save) => make("li", save.says)));
  const why = question || cause || unsentNote.dataset.waiting || "The server is out of reach. They go in when it is back.";
  const kept = shelf.unkept.outbox ? "only while this page is open" : "on this phone";
  const elsewhere = app.dataset.game && app.dataset.game !== game ? " from another game" : "";
  // What needs nothing from anyone is folded away, and leaves the table where it is.
  const quiet = alone && !(question || cause || elsewhere || shelf.unkept.outbox);
  const note = quiet ? unsentNote.appendChild(make("details")) : unsentNote;
  unsentNote.classList.toggle("quiet", quiet);
  if (quiet) note.appendChild(make("summary", `${saves.length} unsent`)).append(make("span", ": play on"));
  note.append(make("b", `${saves.length} unsent${elsewhere}, kept ${kept}. `), why, list);
  if (hopeless) note.append(Object.assign(make("button", "Throw these away"), { onclick: () => throwAway(game) }));
}

let noted = "";
on("outbox", () => {
  const stuck = [...outbox.trouble].filter(([game]) => outbox.of(game).length && !("fixing" in app.dataset));
  const news = JSON.stringify(stuck.map(([game, why]) => [outbox.of(game), why.cause, why.question?.dataset.about]));
  if (news === noted) return;
  noted = news;
  unsentNote.hidden = !stuck.length;
  unsentNote.replaceChildren();
  for (const [game] of stuck) explainStuck(game, stuck.length === 1);
});

// An answer is sent from this page, which keeps the saves behind it and the hand being entered.
on("submit", async (event) => {
  const { target: form, submitter } = event;
  if ("leaves" in submitter.dataset) return;
  event.preventDefault();
  const body = fieldsOf(form, submitter);
  for (const save of outbox.all()) if (save.key === body.get("key")) body.set("waited", outbox.waited(save));
  await ask(submitter.getAttribute("formaction") || form.action, { method: "POST", body });
  outbox.send();
}, unsentNote);
