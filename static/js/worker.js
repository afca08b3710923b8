// Pages come from the server whenever it answers. Those it marks X-Keep are kept for when it does not.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const MOST_PAGES = 12;
const PATIENCE = 4000;
// Offline, these lead to the last page kept of a kind.
const DOORS = new Map([["/", "table"], ["/rules", "book"]]);

// Fetched as a stranger, so that it holds nothing of the group.
const keepNotice = async () => (await caches.open("notice")).add(new Request("/offline", { credentials: "omit" }));

worker.addEventListener("install", (event) => event.waitUntil(keepNotice().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(Promise.all([worker.clients.claim(), worker.registration.navigationPreload?.enable()])));

// A page asks for itself and its rule book.
worker.addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled(event.data.map(async (/** @type {string} */ url) => note(url, await fetch(url)))));
});

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(answer(event));
});

async function kept() {
  const pages = await caches.open("pages");
  return Promise.all((await pages.keys()).map(async ({ url }) => ({ url, headers: (await pages.match(url))?.headers })));
}

async function note(/** @type {string} */ url, /** @type {Response} */ reply) {
  const rights = reply.headers.get("X-Rights");
  if (!rights) return;
  const pages = await caches.open("pages");
  for (const page of await kept()) if (page.headers?.get("X-Rights") !== rights) await pages.delete(page.url);
  if (!reply.ok || !reply.headers.has("X-Keep")) return pages.delete(url);
  await pages.put(url, reply);
  for (const old of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(old);
}

async function standIn(/** @type {string} */ url) {
  const { pathname, search } = new URL(url);
  const kind = !search && DOORS.get(pathname);
  if (!kind) return caches.match(url, { cacheName: "pages" });
  const last = (await kept()).findLast((page) => page.headers?.get("X-Keep") === kind);
  return last && (last.url === url ? caches.match(url, { cacheName: "pages" }) : Response.redirect(last.url));
}

async function answer(/** @type {FetchEvent} */ event) {
  const { url } = event.request;
  const asked = (async () => (await event.preloadResponse) || fetch(event.request))().catch(() => /** @type {Response} */ (null));
  event.waitUntil(asked.then((reply) => reply?.headers.has("X-Rights") && note(url, reply.clone())));
  const reply = await Promise.race([asked, new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);
  // A proxy answers 502 or 504 when the app behind it is down. A 503 is the app's own, and says why.
  if (reply && reply.status < 502) return reply;
  const late = () => asked.then((reply) => ![502, 504].includes(reply?.status) && reply);
  return (await standIn(url)) || (await late()) || caches.match("/offline", { cacheName: "notice", ignoreVary: true });
}
