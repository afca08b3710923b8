// Does what the page's refresh does without scripts, but in place, and outlasts a drop in the Wi-Fi.
// Reads data-again, data-wait, data-leave, data-missed.
import { live } from "./live.js";
import { appIn, ask, parse } from "./page.js";

let stopped = false;
addEventListener("submit", () => (stopped = true));

function followJob(/** @type {DOMStringMap} */ job, seconds = +job.wait) {
  if ("leave" in job) return location.replace(job.again);
  if (seconds) return void setTimeout(followJob, seconds * 1000, job, 0);
  ask(job.again, {}, 60e3).then(({ text }) => {
    if (stopped) return;
    const page = appIn(parse(text));
    if (!page) return followJob(job, 2);
    const next = page.querySelector("#job")?.dataset;
    if (!next || !("missed" in next)) live.merge(page);
    if (next) followJob(next);
  });
}
followJob(document.getElementById("job").dataset);
