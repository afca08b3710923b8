// Starts worker.js, which browsers allow only over HTTPS and on localhost. Reads data-game.
import { app, on } from "./page.js";

if (navigator.serviceWorker) {
  const here = () => location.origin + location.pathname;
  addEventListener("load", async () => {
    const controlled = navigator.serviceWorker.controller;
    await navigator.serviceWorker.register("/worker.js").catch(() => {});
    if (!app.dataset.game) return;
    const book = `${location.origin}/rules?game=${app.dataset.game}`;
    (await navigator.serviceWorker.ready).active.postMessage(controlled && (await caches.match(here())) ? [book] : [here(), book]);
  });
  // The kept copy follows the game, so that it never opens on an old score.
  let keeping = Promise.resolve();
  on("update", ({ detail: { outerHTML } }) => {
    keeping = keeping.then(async () => {
      const pages = await caches.open("pages");
      const old = await pages.match(here());
      if (!old) return;
      const page = new DOMParser().parseFromString(await old.text(), "text/html");
      page.getElementById("app").outerHTML = outerHTML;
      page.querySelector(".flash")?.remove();
      await pages.put(here(), new Response(`<!doctype html>${page.documentElement.outerHTML}`, old));
    }).catch(() => {});
  });
}
