// While saves are unsent, shows the totals, the dealer and who has gone out, or else says that the totals are behind.
// Reads data-game, data-basis, data-score, data-reckoner, data-dealer.
import { outbox } from "./outbox.js";
import { afterPaint, app, ask, emit, on, write } from "./page.js";
import { reckon } from "./reckoner.js";
import { shelf } from "./shelf.js";

/** @type {Reckoner} */ let reckoner;
let tableWanted = "";
let fetchingReckoner = false;

async function fetchReckoner() {
  if (!app.dataset.reckoner || !tableWanted || tableWanted === reckoner.table || fetchingReckoner) return;
  fetchingReckoner = true;
  const { status, text } = await ask(app.dataset.reckoner, {}, 30e3);
  fetchingReckoner = false;
  if (status === 200 && text[0] === "{") {
    reckoner = JSON.parse(text);
    shelf.set("reckoner", reckoner);
    emit("outbox");
  } else setTimeout(() => document.hidden || fetchReckoner(), 3000);
}

function drawTotal(/** @type {HTMLElement} */ place, /** @type {number} */ total) {
  const figure = `${total}`.replace("-", "−");
  if (place.textContent.trim() === figure || place.querySelector(".deals")) return;
  place.replaceChildren(total < 0 ? Object.assign(document.createElement("span"), { className: "hole", textContent: figure }) : figure);
}

const hasEnded = (/** @type {Score} */ score) => Boolean(score?.winners?.length || score?.drawn?.length);

function drawScore(/** @type {Score} */ score) {
  const { totals, dealer, scored } = score;
  const { deal, deals } = reckoner.words;
  for (const [side, place] of app.querySelectorAll(".totals b").entries()) drawTotal(place, totals[side]);
  document.getElementById("dealing").textContent = hasEnded(score) ? "Game over" : `${deal} ${scored + 1} · ${deals[dealer]}`;
  for (const mark of app.querySelectorAll("[data-dealer]")) mark.textContent = +mark.dataset.dealer === dealer ? "dealer" : "";
  emit("reckoned", score);
}

function wordOnTheEnd(/** @type {Score} */ { winners, drawn }) {
  if (drawn?.length) return reckoner.words.draw;
  return winners ? winners.map((side) => reckoner.words.wins[side]).join(". ") : "The server must say who went out first.";
}

function drawEnding(/** @type {Score} */ score) {
  write(document.getElementById("ending"), score ? wordOnTheEnd(score) : "");
  document.body.classList.toggle("out", hasEnded(score));
  document.body.classList.toggle("undecided", score?.winners === null);
}

function drawRunningTotals(/** @type {MovesOf} */ movesOf) {
  const saves = outbox.of(app.dataset.game);
  const disputed = Boolean(outbox.trouble.get(app.dataset.game)?.question);
  // A page keeps its basis for as long as the server's own totals, real or previewed, are the latest.
  if (saves.some((save) => !save.draft && save.basis !== app.dataset.basis)) delete app.dataset.basis;
  const outrun = saves.length > 0 && !app.dataset.basis;
  const found = saves.length && !disputed && app.dataset.reckoner ? reckon(reckoner, saves, movesOf) : undefined;
  // Part of a deal leaves the totals as they are, unless it wins the game.
  const wanted = outrun || (saves.at(-1)?.draft && hasEnded(found));
  const score = wanted && found?.table === reckoner.table ? found : undefined;
  document.body.classList.toggle("behind", outrun ? !score : disputed && saves.some((save) => !save.draft));
  document.body.classList.toggle("reckoned", Boolean(score));
  drawEnding(score);
  if (score) drawScore(score);
}

function noteTable() {
  tableWanted = JSON.parse(app.dataset.score || "{}").table || tableWanted;
}

/** @param {MovesOf} movesOf how this kind of game finds a deal in its reckoner */
export function keepRunningTotals(movesOf) {
  // The shelf has the last one fetched, for a page that is reopened without the server.
  reckoner = shelf.get("reckoner");
  noteTable();
  on("outbox", () => drawRunningTotals(movesOf));
  on("updated", noteTable);
  on("updated", fetchReckoner);
  on("wake", fetchReckoner);
  addEventListener("load", () => afterPaint(fetchReckoner));
}
