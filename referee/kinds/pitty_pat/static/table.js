// The Pitty Pat table. Reads data-seat, data-set.
import { choices } from "/static/js/choices.js";
import { app, on } from "/static/js/page.js";
import { pittyPatMoves } from "./moves.js";
import { keepRunningTotals } from "/static/js/running-totals.js";
import { table } from "/static/js/table.js";
import { deal } from "/static/js/when.js";

keepRunningTotals(pittyPatMoves);

// Once a deal is recorded the next one starts, even if the server has not answered yet.
on("saved", ({ detail: save }) => {
  const sent = new URLSearchParams(save.fields);
  if (!deal()) return;
  deal().elements.start.value = "";
  if (!save.draft && sent.toString()) deal().elements.phase.value = "winner";
});

// Half a turn is kept as a hand's points are, until it is finished or put aside.
on("click", ({ target }) => {
  if (!target.closest("[data-set]")) return;
  const { phase, start } = deal().elements;
  if (phase.value === "turns" && start.value) choices.keep();
  else choices.forget();
});

// While a save is on its way the cards on offer are out of date.
on("outbox", () => {
  for (const part of app.querySelectorAll(".showing, .ranks")) part.inert = table.waiting().length > 0;
});

// A deal that is won but unsent shows as a dotted pip.
on("reckoned", ({ detail: { totals } }) => {
  const onTheSheet = JSON.parse(table.waiting()[0].before).totals;
  for (const row of app.querySelectorAll(".deals")) {
    const [won, sent, pips] = [totals[+row.dataset.seat], onTheSheet[+row.dataset.seat], row.querySelectorAll("i")];
    row.firstChild.textContent = `${won} of ${pips.length}`;
    for (const [i, pip] of pips.entries()) pip.className = i >= won ? "" : i < sent ? "taken" : "unsent";
  }
});
