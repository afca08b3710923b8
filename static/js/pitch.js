// A hand of Pitch has two steps: the bid, then who took what.
const inDeal = (selector) => [...deal().querySelectorAll(selector)];

// A changed bid takes the trump with it.
function carryTrump() {
  for (const input of app.querySelectorAll("#bidding [name=trump]")) input.value = deal().elements.trump.value;
}

function clearResult() {
  table.clear();
  for (const input of inDeal(":checked[type=radio]")) input.checked = false;
  for (const input of inDeal("[name^=checked-]")) input.value = "";
}

// What was tapped stands under a changed bid, except for counts that were said of another side.
function followPitcher(was, now) {
  const defaults = inDeal(`[data-starts~="${was}"]`);
  if (defaults[0].matches(`[data-starts~="${now}"]`)) return;
  if (defaults.every((input) => input.checked) && !inDeal("[name^=checked-][value=yes]").length) startPoints(now);
  for (const input of inDeal("[name=ours], [name=rest]")) input.checked = false;
  for (const select of inDeal("[name^=count-]")) select.value = "";
}

app.addEventListener("saved", ({ detail: save }) => {
  const sent = new URLSearchParams(save.fields);
  const form = deal();
  if (!form || (save.draft && sent.has("auction"))) return;
  const pitching = save.draft && sent.has("bid");
  if (pitching && form.elements.bid.value && choices.kept()) {
    followPitcher(form.elements.bidder.value, sent.get("bidder"));
    // The save that is under way ends by forgetting the choices.
    queueMicrotask(choices.keep);
  } else {
    clearResult();
    if (pitching) startPoints(sent.get("bidder"));
  }
  for (const name of ["bidder", "bid", "trump"]) form.elements[name].value = (pitching && sent.get(name)) || "";
  carryTrump();
  form.elements.phase.value = pitching ? "result" : "bid";
  document.getElementById("news").textContent = pitching ? save.says : "";
});

// Trump is saved as soon as it is chosen, so that every phone shows it.
app.addEventListener("change", ({ target }) => {
  if (target.name !== "trump") return;
  carryTrump();
  const fields = new URLSearchParams(["bidder", "bid", "trump"].map((name) => [name, deal().elements[name].value]));
  const says = document.getElementById("news").textContent;
  table.save({ url: deal().getAttribute("action"), fields: `${fields}`, says, draft: true });
});
