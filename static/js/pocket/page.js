// On every page of the pocket edition: asks the browser to keep the games, and hands a file to the share sheet.
// Reads data-file, data-sent, data-label, data-again, data-csrf.
import { app, parse } from "../page.js";

/** @type {WeakMap<HTMLElement, File>} By its button, a file that took too long for its tap to open the share sheet. */
const readyFiles = new WeakMap();

async function protectGames() {
  const report = document.getElementById("protected");
  // A browser that said no may say yes once the app is on the home screen. Firefox asks the person each time.
  const asking = report || !sessionStorage.askedToPersist;
  sessionStorage.askedToPersist = true;
  const kept = asking && (await navigator.storage?.persist?.());
  if (!report) return;
  const inSafari = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
  const shown = { protected: kept && !inSafari, unprotected: !kept || inSafari, "move-home": inSafari };
  for (const [id, on] of Object.entries(shown)) document.getElementById(id).hidden = !on;
}

/** Follows the job as its progress page would. */
async function makeFile(/** @type {HTMLElement} */ button) {
  let reply = await fetch(button.dataset.file, { headers: { Accept: "text/html" } });
  while (!reply.headers.has("Content-Disposition")) {
    const page = parse(await reply.text());
    const progress = page.getElementById("job");
    if (!progress) throw new Error(page.getElementById("cause")?.textContent || "The file was not made.");
    button.textContent = progress.querySelector("b").textContent;
    reply = await fetch(progress.dataset.again);
  }
  const naming = reply.headers.get("Content-Disposition");
  const [, name] = /filename\*=UTF-8''(.+)/.exec(naming) || /filename="?([^";]+)/.exec(naming);
  return new File([await reply.blob()], decodeURIComponent(name));
}

async function handOverFile(/** @type {File} */ file) {
  // Chromium, the only browser with userAgentData, shares only a few kinds of file. The app ignores the name.
  const files = ["userAgentData" in navigator ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file];
  if (navigator.canShare?.({ files })) return navigator.share({ files });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** Returns what the button should say next. */
async function sendFile(/** @type {HTMLElement} */ button) {
  button.dataset.label ??= button.textContent;
  const waited = readyFiles.get(button);
  const file = waited || (await makeFile(button));
  readyFiles.delete(button);
  try {
    await handOverFile(file);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return button.dataset.label;
    if (name !== "NotAllowedError" || waited) throw error;
    readyFiles.set(button, file);
    return "The file is ready: tap again";
  }
  const body = new FormData();
  body.set("csrf_token", app.dataset.csrf);
  body.set("file", file);
  await fetch(button.dataset.sent, { method: "POST", body });
  location.reload();
  return "Saved";
}

addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.file)) return;
  target.disabled = true;
  target.textContent = await sendFile(target).catch((error) => `${error.message} Try again`);
  target.disabled = false;
});
protectGames().catch(() => {});
