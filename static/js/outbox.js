// What the phone keeps. Where its storage is full or switched off, that lasts only as long as the page.
const shelf = {
  unkept: {},
  get(name, blank) {
    try {
      return JSON.parse(shelf.unkept[name] ?? localStorage[name] ?? null) ?? blank;
    } catch {
      return blank;
    }
  },
  set(name, value) {
    shelf.unkept[name] = JSON.stringify(value);
    try {
      localStorage[name] = shelf.unkept[name];
      delete shelf.unkept[name];
    } catch {}
  },
};

// Saves wait here, on the phone, until the server has judged them. Each has a key, so sending twice is safe.
const outbox = {
  box: document.getElementById("outbox"),
  // By game, for the save at the head of its queue: the server's question, or why it could not be sent.
  trouble: new Map(),
  all: () => shelf.get("outbox", []),
  of: (game) => outbox.all().filter((save) => save.game === game),
  keep(saves) {
    shelf.set("outbox", saves);
    onbeforeunload = saves.length && shelf.unkept.outbox ? (event) => event.preventDefault() : null;
  },
  // The server tells two phones' accounts of one deal from two deals by when they were tapped.
  waited: (save) => Math.round((Date.now() - save.tapped) / 1000),
  remove: (key) => outbox.keep(outbox.all().filter((save) => save.key !== key)),

  add(save) {
    save.key = [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");
    save.tapped = Date.now();
    save.follows = outbox.of(save.game).at(-1)?.key || save.follows;
    outbox.keep([...outbox.all(), save]);
    live.round++;
    outbox.draw();
    afterPaint(outbox.send);
    return save.key;
  },

  // A bid that is still waiting adds nothing to the whole hand behind it, but the time it was tapped.
  next(game) {
    const [head, second] = outbox.of(game);
    if (second?.undo && !head.undo && outbox.trouble.get(game)?.question) {
      // The server has not taken it, and its Undo is waiting, so there is nothing to ask.
      outbox.keep(outbox.all().map((save) => (save.follows === second.key ? { ...save, follows: head.follows } : save)));
      for (const { key } of [head, second]) outbox.remove(key);
      outbox.trouble.delete(game);
      live.refresh();
      return outbox.next(game);
    }
    if (!head?.draft || second?.url !== head.url) return head;
    const carried = { follows: head.follows, saw: head.saw, began: head.began || head.tapped };
    outbox.keep(outbox.all().map((save) => (save.key === second.key ? { ...save, ...carried } : save)));
    outbox.remove(head.key);
    return outbox.next(game);
  },

  async send() {
    if (outbox.busy) return;
    outbox.busy = true;
    clearTimeout(outbox.timer);
    const tried = new Set();
    for (let game; (game = outbox.all().find((save) => !tried.has(save.game))?.game); ) {
      const save = outbox.next(game);
      if (save && !(await outbox.post(save)) && outbox.next(game)?.key === save.key) tried.add(game);
      outbox.draw();
    }
    outbox.busy = false;
    if (tried.size) outbox.timer = setTimeout(() => document.hidden || outbox.send(), 2000);
  },

  async post(save) {
    const body = new URLSearchParams(save.fields);
    const { key, saw = "", follows = "" } = save;
    const [showing, waited] = [(save.showing === app.dataset.basis && save.showing) || "", outbox.waited(save)];
    const since_bid = Math.round((save.tapped - (save.began || save.tapped)) / 1000);
    for (const field of Object.entries({ key, saw, follows, showing, waited, since_bid, csrf_token: app.dataset.csrf })) body.set(...field);
    const slow = setTimeout(() => outbox.trouble.has(save.game) || (outbox.trouble.set(save.game, {}), outbox.draw()), 1500);
    const reply = await ask(save.url, { method: "POST", body });
    clearTimeout(slow);
    const page = parse(reply?.text || "");
    if (reply?.status === 200 && appIn(page)) {
      outbox.remove(save.key);
      outbox.trouble.delete(save.game);
      emit("landed", { save, next: appIn(page) });
      return true;
    }
    const cause = page.getElementById("cause")?.textContent;
    outbox.trouble.set(save.game, { question: page.getElementById("question"), cause, hopeless: cause && reply.status !== 503 });
    return false;
  },

  draw() {
    const stuck = [...outbox.trouble].filter(([game]) => outbox.of(game).length && !("fixing" in app.dataset));
    const shown = JSON.stringify(stuck.map(([game, why]) => [outbox.of(game), why.cause, why.question?.dataset.about]));
    emit("outbox");
    if (shown === outbox.shown) return;
    outbox.shown = shown;
    const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    outbox.box.hidden = !stuck.length;
    outbox.box.replaceChildren();
    for (const [game, { question, cause, hopeless }] of stuck) {
      const saves = outbox.of(game).filter((save, i, all) => !save.draft || i === all.length - 1);
      const list = make("ol");
      list.append(...saves.map((save) => make("li", save.says)));
      const why = question ? "" : cause || "The server is out of reach. They go in when it is back.";
      const kept = shelf.unkept.outbox ? "only while this page is open" : "on this phone";
      const elsewhere = app.dataset.game && app.dataset.game !== game ? " from another game" : "";
      // What needs nothing from anyone is folded away, and leaves the table where it is.
      const quiet = stuck.length === 1 && !(question || cause || elsewhere || shelf.unkept.outbox);
      const note = quiet ? outbox.box.appendChild(make("details")) : outbox.box;
      outbox.box.classList.toggle("quiet", quiet);
      if (quiet) note.append(make("summary", `${saves.length} unsent: play on`));
      note.append(make("b", `${saves.length} unsent${elsewhere}, kept ${kept}. `), why, question || "", list);
      if (!hopeless) continue;
      const drop = make("button", "Throw these away");
      drop.onclick = () => {
        if (confirm("They will never be on the sheet. Throw them away?")) outbox.keep(outbox.all().filter((save) => save.game !== game));
        outbox.draw();
      };
      outbox.box.append(drop);
    }
  },
};

// An answer is sent from this page, which keeps the saves behind it and the hand being entered.
outbox.box.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if ("leaves" in submitter.dataset) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (submitter.name) body.set(submitter.name, submitter.value);
  for (const save of outbox.all()) if (save.key === body.get("key")) body.set("waited", outbox.waited(save));
  await ask(submitter.getAttribute("formaction") || form.action, { method: "POST", body });
  outbox.send();
});

app.addEventListener("wake", outbox.send);
addEventListener("storage", outbox.draw);
if (outbox.all().length) setTimeout(outbox.send);
