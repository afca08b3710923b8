// Narrows the list of games as a name is typed. The server does the matching.
import { ask, fieldsOf, morph, parse } from "./page.js";

const finder = document.querySelector("form.find");
finder.addEventListener("input", async () => {
  const search = `?${fieldsOf(finder)}`;
  const reply = await ask(search);
  if (search !== `?${fieldsOf(finder)}` || reply.status !== 200) return;
  morph(document.getElementById("found"), parse(reply.text).getElementById("found"));
});
