// Sends taps without leaving the page. Each shows at once and waits its turn; the server says what it meant.
const taps = {
  form: () => document.getElementById("taps"),
  waiting: [],

  // The page's address for the taps the server has confirmed, followed by `more`.
  address(more = []) {
    const query = new URLSearchParams(new FormData(taps.form()));
    for (const tap of more) query.append("tap", tap);
    return `${taps.form().action}?${query}`;
  },

  draw() {
    const form = taps.form();
    for (const button of form?.elements || []) button.classList.toggle("sent", taps.waiting.includes(button.value) && button.name === "tap");
    // An answer that the waiting taps may change must not be acted on.
    for (const part of app.querySelectorAll(".outcome")) part.inert = taps.waiting.length > 0;
    if (!form?.dataset.keep) return;
    const left = taps.waiting.length ? { after: form.elements.taps.value, waiting: taps.waiting } : undefined;
    shelf.set("waiting taps", { ...shelf.get("waiting taps", {}), [form.dataset.keep]: left });
  },

  // Takes up the taps that were still waiting when this hand's page was left.
  resume(fromHistory) {
    const form = taps.form();
    if (!form?.dataset.keep) return;
    const left = shelf.get("waiting taps", {})[form.dataset.keep];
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
    const reply = await ask(address);
    const page = parse(reply?.text || "");
    taps.busy = false;
    document.getElementById("unsent").hidden = Boolean(page.getElementById("app"));
    if (!page.getElementById("app")) return setTimeout(taps.ask, 1000);
    if (!page.getElementById("taps")) return location.assign(address);
    taps.waiting.splice(0, count);
    // Taps made behind a refused one would mean something else now.
    if (page.getElementById("refused")) taps.waiting = [];
    const stage = taps.form().dataset.stage;
    taps.form().elements.taps.value = page.getElementById("taps").elements.taps.value;
    history.replaceState(null, "", taps.address());
    live.show(reply.text);
    if (taps.form().dataset.stage !== stage) {
      shield();
      scrollTo(0, 0);
      if (document.activeElement === document.body) app.querySelector("h1").focus();
    }
    taps.draw();
    taps.send();
  },
};

app.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=tap]");
  if (!button) return;
  event.preventDefault();
  // These mean something new each time, so a double tap must count once.
  if ("once" in button.dataset) shield();
  taps.waiting.push(button.value);
  taps.draw();
  taps.send();
});

// A page that Back brings up may show fewer cards than this phone has entered since.
taps.resume(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
addEventListener("pageshow", (event) => event.persisted && taps.resume(true));
