// Narrows the list of games as a name is typed. The server does the matching.
const finder = document.querySelector("form.find");
let latestSearch;
finder.addEventListener("input", async () => {
  const search = (latestSearch = `?${new URLSearchParams(new FormData(finder))}`);
  const reply = await ask(search);
  if (search !== latestSearch || reply?.status !== 200) return;
  morph(document.getElementById("found"), parse(reply.text).getElementById("found"));
});
