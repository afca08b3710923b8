// Does what the page's refresh does without scripts, but in place, and outlasts a drop in the Wi-Fi.
(async () => {
  const pause = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
  let next = document.getElementById("job").dataset;
  let stopped = false;
  addEventListener("submit", () => (stopped = true));
  while (!("leave" in next)) {
    if (+next.wait) await pause(next.wait);
    const reply = await ask(next.again, {}, 60e3);
    if (stopped) return;
    const page = reply && appIn(parse(reply.text));
    if (!page) {
      await pause(2);
      continue;
    }
    const job = page.querySelector("#job");
    if (!job || !("missed" in job.dataset)) live.merge(page);
    if (!job) return;
    next = job.dataset;
  }
  location.replace(next.again);
})();
