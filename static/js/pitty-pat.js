// The Pitty Pat table. Reads data-seat.
import { app, on } from "./page.js";
import { table } from "./table.js";
import { deal } from "./when.js";

// Once a deal is recorded the next one starts, even if the server has not answered yet.
on("saved", ({ detail: save }) => {
  const sent = new URLSearchParams(save.fields);
  if (!deal()) return;
  deal().elements.start.value = "";
  if (!save.draft && sent.toString()) deal().elements.phase.value = "winner";
});

// While a save is on its way the cards on offer are out of date, and a deal won shows as a dotted pip.
on("outbox", () => {
  for (const part of app.querySelectorAll(".showing, .ranks")) part.inert = table.waiting().length > 0;
  const winners = table.waiting().map((save) => new URLSearchParams(save.fields).get("winner"));
  for (const row of app.querySelectorAll(".deals")) {
    const unsent = winners.filter((seat) => seat === row.dataset.seat).length;
    for (const [i, pip] of row.querySelectorAll("i:not(.taken)").entries()) pip.classList.toggle("unsent", i < unsent);
  }
});
