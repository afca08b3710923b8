// The Aa switch, which the phone remembers. It runs before anything is drawn. Reads data-large.
import { shield } from "./tap-guard.js";

const looks = document.documentElement.classList;

function recallPrint() {
  try {
    looks.toggle("large", localStorage.large === "true");
  } catch {}
}

addEventListener("click", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest("[data-large]"))) return;
  const large = looks.toggle("large");
  shield();
  try {
    localStorage.large = large;
  } catch {}
}, true);
// Back may bring up a page from before the switch was tapped.
addEventListener("pageshow", recallPrint);
recallPrint();
