// The choices tapped so far survive a reload, and any update that leaves this deal open.
const choices = {
  // Names the deal being entered, so that choices are never carried into another.
  turn: (root) => [root.dataset.deal, root.dataset.saw?.split(".").slice(3), ...[...root.querySelectorAll("[data-turn]")].map((input) => input.value)].join(),

  of(form, submitter) {
    const fields = new URLSearchParams(new FormData(form));
    if (submitter?.name) fields.set(submitter.name, submitter.value);
    for (const name of ["csrf_token", "saw", "phase"]) fields.delete(name);
    return fields;
  },

  kept() {
    const kept = shelf.get("choices", {})[app.dataset.game];
    return kept?.turn === choices.turn(app) ? new URLSearchParams(kept.fields) : null;
  },
  keep() {
    const kept = { turn: choices.turn(app), fields: `${choices.of(deal())}` };
    shelf.set("choices", { ...shelf.get("choices", {}), [app.dataset.game]: kept });
  },
  forget() {
    const { [app.dataset.game]: kept, ...others } = shelf.get("choices", {});
    if (kept) shelf.set("choices", others);
  },
  restore(except) {
    const kept = choices.kept();
    for (const input of (kept && deal()?.elements) || []) {
      if (!kept.has(input.name) || except?.has(input.name) || "shared" in input.dataset) continue;
      if (input.type === "radio") input.checked = kept.get(input.name) === input.value;
      else input.value = kept.get(input.name);
    }
  },
};
