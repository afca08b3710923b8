// The import pages and the paper form. Reads data-busy.
import { on } from "./page.js";

// Reading a big workbook takes a while, so the button says so.
on("submit", ({ target, submitter }) => {
  if (!target.dataset.busy || !submitter) return;
  const label = submitter.textContent;
  setTimeout(() => (submitter.textContent = target.dataset.busy), 400);
  addEventListener("pageshow", () => (submitter.textContent = label), { once: true });
});

// Enter moves on to the next box, where it would otherwise press More games.
on("keydown", (event) => {
  const boxes = [...document.querySelectorAll(".paper input:not([type=checkbox]), [name=save]")];
  if (event.key !== "Enter" || !event.target.matches(".paper input")) return;
  event.preventDefault();
  boxes.find((box) => event.target.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING).focus();
});

// A preview that took a while arrives at its job's address, which a reload would find gone.
const upload = document.querySelector("form[action*='/uploads/']");
if (upload && !location.href.startsWith(upload.action)) history.replaceState(null, "", upload.action);
