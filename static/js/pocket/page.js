// On every page of the pocket edition: asks the browser to keep the games, and saves a backup.
// Reads data-backup, data-saved, data-again, data-csrf.
import { app, parse } from "../page.js";

/** @type {File} A backup that took too long for its tap to open the share sheet. */
let readyBackup = null;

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
async function makeBackup(/** @type {HTMLElement} */ button) {
  let reply = await fetch(button.dataset.backup, { headers: { Accept: "text/html" } });
  while (!reply.headers.has("Content-Disposition")) {
    const page = parse(await reply.text());
    const progress = page.getElementById("job");
    if (!progress) throw new Error(page.getElementById("cause")?.textContent || "The backup was not made.");
    button.textContent = progress.querySelector("b").textContent;
    reply = await fetch(progress.dataset.again);
  }
  const naming = reply.headers.get("Content-Disposition");
  const [, name] = /filename\*=UTF-8''(.+)/.exec(naming) || /filename="?([^";]+)/.exec(naming);
  return new File([await reply.blob()], decodeURIComponent(name));
}

async function handOverBackup(/** @type {File} */ backup) {
  // Chromium, the only browser with userAgentData, shares only a few kinds of file. A restore ignores the name.
  const files = ["userAgentData" in navigator ? new File([backup], `${backup.name}.txt`, { type: "text/plain" }) : backup];
  if (navigator.canShare?.({ files })) return navigator.share({ files });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(backup), download: backup.name }).click();
}

/** Returns what the button should say next. */
async function saveBackup(/** @type {HTMLElement} */ button) {
  const waited = readyBackup;
  const backup = waited || (await makeBackup(button));
  readyBackup = null;
  try {
    await handOverBackup(backup);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return "Save a backup";
    if (name !== "NotAllowedError" || waited) throw error;
    readyBackup = backup;
    return "The backup is ready: save it";
  }
  const body = new FormData();
  body.set("csrf_token", app.dataset.csrf);
  body.set("backup", backup);
  await fetch(button.dataset.saved, { method: "POST", body });
  location.reload();
  return "Saved";
}

addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.backup)) return;
  target.disabled = true;
  target.textContent = await saveBackup(target).catch((error) => `${error.message} Try again`);
  target.disabled = false;
});
protectGames().catch(() => {});
