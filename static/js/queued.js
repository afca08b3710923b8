// Save, for the hand in play, goes through the outbox as it does at the table.
{
  const unsent = () => outbox.of(app.dataset.game).some((save) => !save.draft);
  // With the hand on its way, there is nothing more to tap here.
  const hold = () => (app.querySelector("main").inert = unsent());

  app.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.elements.saw) return;
    event.preventDefault();
    if (unsent()) return;
    const { game, deal } = app.dataset;
    const [url, fields] = [form.dataset.to || form.getAttribute("action"), `${choices.of(form, submitter)}`];
    outbox.add({ game, deal: +deal + 1, url, fields, saw: form.elements.saw.value, says: form.dataset.says });
    choices.forget();
  });
  app.addEventListener("landed", ({ detail: { save } }) => {
    if (save.game === app.dataset.game && !save.draft && !unsent()) location.replace(app.dataset.table);
  });
  // Unlike the table, this page has room to say in full why it is waiting.
  const explain = () => {
    outbox.box.classList.remove("quiet");
    if (!unsent() || outbox.box.hidden) return;
    outbox.box.querySelector("details")?.setAttribute("open", "");
    scrollTo(0, 0);
  };
  app.addEventListener("outbox", () => (hold(), queueMicrotask(explain)));
  hold();
}
