// The table screen: a tap shows the next step at once, and the outbox does the saving.
const table = {
  game: app.dataset.game,
  waiting: () => outbox.of(table.game),

  save(save) {
    const { game, saw, follows, deal } = app.dataset;
    save = { game, saw, follows, deal, ...save };
    app.dataset.follows = outbox.add(save);
    return save;
  },

  // Without the server's word on the new score, only the step changes and the totals are marked as behind.
  advance(save) {
    Object.assign(app.dataset, { deal: save.deal, follows: save.key, live: "" });
    if (!save.draft) delete app.dataset.basis;
    for (const button of app.querySelectorAll("[data-undo]")) button.disabled = false;
    for (const button of app.querySelectorAll("[data-redo]")) button.hidden = true;
    if (!save.draft) document.getElementById("last")?.replaceChildren(save.says);
    app.querySelector(".merged")?.setAttribute("hidden", "");
    emit("saved", save);
  },

  replace(next) {
    const moved = choices.turn(next) !== choices.turn(app);
    morph(app, next);
    if (moved) table.clear();
  },

  clear: () => app.querySelectorAll("form[autocomplete]").forEach((form) => form.reset()),

  settle() {
    if (deal()) reveal();
    preview.label();
    afterPaint(preview.ask);
  },
  focus: () => [...app.querySelectorAll("h2[tabindex]")].find((heading) => heading.offsetParent)?.focus({ preventScroll: true }),
};

live.held = () => table.waiting().length > 0;

app.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!("save" in form.dataset)) return;
  const wanted = [...form.querySelectorAll("[data-needed]")].find((group) => group.offsetParent && !group.querySelector(":checked"));
  wanted?.classList.add("wanted");
  const early = "waits" in form.dataset && table.waiting().length;
  if (wanted || early || !submitter?.offsetParent || submitter.matches("[aria-disabled]")) return event.preventDefault();

  const fields = choices.of(form, submitter);
  const next = form === deal() ? preview.fresh()?.next : undefined;
  const chosen = [...form.querySelectorAll(":checked[aria-label]")].filter((input) => input.offsetParent);
  const told = [...chosen, submitter].map((part) => part.dataset.says || part.getAttribute("aria-label"));
  const says = [form === deal() && document.getElementById("news").textContent, ...told].filter(Boolean).join(", ");
  const [unsent, before] = table.waiting().reverse();
  const undo = "undo" in submitter.dataset;
  if (undo && before && !unsent.undo && !unsent.showing) {
    // Only the head of the queue can have reached the server, so this one is ours to take back.
    // One whose totals are already on show is left for the server to undo.
    outbox.remove(unsent.key);
    outbox.draw();
    table.advance(before);
  } else {
    const url = submitter.getAttribute("formaction") || form.getAttribute("action");
    const draft = "draft" in form.dataset;
    const inPlay = +app.dataset.deal + (!draft && form.id !== "turn");
    const save = table.save({ url, fields: `${fields}`, says, draft, undo, deal: inPlay, showing: next?.dataset.basis });
    if (next) {
      table.shown = save.key;
      table.replace(next);
      Object.assign(app.dataset, { follows: save.key, live: "" });
      outbox.draw();
    } else table.advance(save);
  }
  // Only now: if anything above failed, the browser posts the form itself.
  event.preventDefault();
  choices.forget();
  table.picked = null;
  table.settle();
  afterPaint(table.focus);
});

app.addEventListener("change", ({ target }) => {
  target.closest(".wanted")?.classList.remove("wanted");
  if (target.form !== deal()) return;
  if (!("shared" in target.dataset)) choices.keep();
  table.settle();
});

app.addEventListener("click", (event) => {
  const link = event.target.closest("[data-set]");
  if (link) {
    event.preventDefault();
    const [name, value] = link.dataset.set.split(" ");
    deal().elements[name].value = value;
    table.picked = { ...table.picked, [name]: value };
    if (choices.kept()) choices.keep();
    shield();
    table.settle();
    afterPaint(table.focus);
  } else if (event.target.closest("#overtaken button")) {
    choices.forget();
    live.refresh();
  }
});

// Over plain http a page that is left cannot be reopened without the server, so make sure that it is there.
app.addEventListener("click", async (event) => {
  const wayOut = event.target.closest("a:not([data-set]), form:not([data-save]) button:not([form]), [form=separate]");
  const doubtful = document.body.matches(".away") || (outbox.trouble.has(table.game) && table.waiting().length);
  if (!wayOut || !doubtful || !event.isTrusted || (wayOut.href && navigator.serviceWorker?.controller)) return;
  event.preventDefault();
  if (await ask("/health", {}, 2000)) wayOut.click();
  else alert(`“${wayOut.textContent}” needs the server, which is out of reach. Nothing is lost.`);
});

app.addEventListener("landed", ({ detail: { save, next } }) => {
  if (save.game === table.game && !table.waiting().length) live.merge(next);
});

app.addEventListener("update", (event) => {
  event.preventDefault();
  const next = event.detail;
  const moved = choices.turn(next) !== choices.turn(app);
  if (moved && choices.kept()) {
    // Someone is entering the hand that has just changed. They finish, and the server compares the two.
    morph(app.querySelector(".totals"), next.querySelector(".totals"));
    app.dataset.live = next.dataset.live;
    delete app.dataset.basis;
    document.getElementById("overtaken").hidden = false;
  } else {
    table.replace(next);
    choices.restore();
    if (moved) table.picked = null;
    for (const [name, value] of Object.entries(table.picked || {})) deal()?.elements[name].setAttribute("value", value);
    for (const select of app.querySelectorAll("select[data-shared]")) select.value = select.querySelector("[selected]")?.value || "";
  }
  table.settle();
});

app.addEventListener("outbox", () => {
  const scores = table.waiting().filter((save) => !save.draft);
  document.body.classList.toggle("unsent", table.waiting().length > 0);
  const foreseen = !outbox.trouble.get(table.game)?.question && table.shown;
  document.body.classList.toggle("behind", scores.some((save) => save.key !== foreseen));
});

// After every script of the page, so that the game's own can hear "saved".
addEventListener("DOMContentLoaded", () => {
  const asked = new URLSearchParams(location.search);
  const unsent = table.waiting();
  if (unsent.length) table.advance(unsent.at(-1));
  choices.restore(asked);
  if (asked.toString() && deal()) {
    table.picked = asked.has("phase") ? { phase: deal().elements.phase.value } : null;
    if (!asked.has("phase")) choices.keep();
    history.replaceState(null, "", location.pathname);
  }
  outbox.draw();
  table.settle();
});
