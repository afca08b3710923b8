// Sends taps without leaving the page. Each shows at once and waits its turn; the server says what it meant.
// Reads data-keep, data-stage, data-once.
import { live } from "./live.js";
import { app, appIn, ask, cameBack, fieldsOf, on, parse } from "./page.js";
import { shelf } from "./shelf.js";
import { shield } from "./tap-guard.js";

const taps = {
  form: () => document.getElementById("taps"),
  waiting: /** @type {string[]} */ ([]),
  busy: false,

  // The page's address for the taps the server has confirmed, followed by `more`.
  address(/** @type {string[]} */ more = []) {
    const query = fieldsOf(taps.form());
    for (const tap of more) query.append("tap", tap);
    return `${taps.form().action}?${query}`;
  },

  draw() {
    const form = taps.form();
    for (const button of app.querySelectorAll("button[name=tap]")) button.classList.toggle("sent", taps.waiting.includes(button.value));
    // An answer that the waiting taps may change must not be acted on.
    for (const part of app.querySelectorAll(".outcome")) part.inert = taps.waiting.length > 0;
    if (!form?.dataset.keep) return;
    const left = taps.waiting.length ? { after: form.elements.taps.value, waiting: taps.waiting } : undefined;
    shelf.setPart("waiting taps", form.dataset.keep, left);
  },

  // Takes up the taps that were still waiting when this hand's page was left.
  resume(/** @type {boolean} */ fromHistory) {
    const form = taps.form();
    if (!form?.dataset.keep) return;
    const left = shelf.get("waiting taps")[form.dataset.keep];
    if (left) form.elements.taps.value = left.after;
    taps.waiting = left?.waiting || [];
    taps.draw();
    if (left || fromHistory) taps.ask();
  },

  send: () => taps.waiting.length && taps.ask(),

  async ask() {
    if (taps.busy) return;
    taps.busy = true;
    const count = taps.waiting.length;
    const address = taps.address(taps.waiting);
    const page = parse((await ask(address)).text);
    taps.busy = false;
    document.getElementById("unsent").hidden = Boolean(appIn(page));
    if (!appIn(page)) return setTimeout(taps.ask, 1000);
    if (!page.getElementById("taps")) return location.assign(address);
    taps.waiting.splice(0, count);
    // Taps made behind a refused one would mean something else now.
    if (page.getElementById("refused")) taps.waiting = [];
    const stage = taps.form().dataset.stage;
    taps.form().elements.taps.value = page.getElementById("taps").elements.taps.value;
    history.replaceState(null, "", taps.address());
    live.merge(appIn(page));
    if (taps.form().dataset.stage !== stage) {
      shield();
      scrollTo(0, 0);
      if (document.activeElement === document.body) app.querySelector("h1").focus();
    }
    taps.draw();
    taps.send();
  },
};

on("click", (event) => {
  const button = event.target.closest("button");
  if (button?.name !== "tap") return;
  event.preventDefault();
  // These mean something new each time, so a double tap must count once.
  if ("once" in button.dataset) shield();
  taps.waiting.push(button.value);
  taps.draw();
  taps.send();
});

// A page that Back brings up may show fewer cards than this phone has entered since.
taps.resume(cameBack());
addEventListener("pageshow", (event) => event.persisted && taps.resume(true));
