// In large print the table asks one question a screen, and keeps everything else under More.
// Reads data-ask, data-needed, data-step, data-more, data-back, data-large.
import { choices } from "./choices.js";
import { app, on } from "./page.js";
import { shield } from "./tap-guard.js";
import { deal, inSight } from "./when.js";

let questionAt = 0;
let questionsFor = "";

function showQuestion() {
  if (!document.documentElement.matches(".large")) return;
  const [questions, { classList }] = [inSight("[data-ask]"), document.body];
  const step = [choices.turn(app)[0], deal()?.elements.phase.value, deal()?.elements.by?.value].join();
  if (step !== questionsFor) {
    [questionAt, questionsFor] = [0, step];
    classList.remove("more");
  }
  // An answer given in ordinary print may have taken the last question away.
  if (questionAt && !questions[questionAt]) questionAt--;
  for (const [at, question] of questions.entries()) question.classList.toggle("aside", at !== questionAt);
  classList.toggle("early", questionAt < questions.length - 1);
  classList.toggle("unanswered", inSight("[data-needed]").some((group) => questions[questionAt]?.contains(group) && !group.querySelector(":checked")));
  classList.toggle("onward", questionAt > 0 || inSight("[data-back]").length > 0);
}

function stepBy(/** @type {number} */ step) {
  if (questionAt + step < 0) return inSight("[data-back]")[0]?.click();
  if (inSight("[data-ask]")[questionAt + step]) questionAt += step;
  // After the last answer too, which brings Save up under the finger.
  shield();
  showQuestion();
}

on("settled", showQuestion);
on("change", showQuestion);
// The print may have changed, on the way back from another page or by the switch.
addEventListener("pageshow", showQuestion);

on("click", ({ target, detail: byFinger }) => {
  if (target.closest("[data-more]")) document.body.classList.toggle("more");
  else if (target.closest("[data-large]")) showQuestion();
  else if (target.dataset.step) stepBy(+target.dataset.step);
  // An answer may call up another question, but only once it has been taken in. Arrow keys just look through them.
  else if (byFinger && target.matches(".large [data-ask] [type=radio]")) setTimeout(stepBy, 0, 1);
});
