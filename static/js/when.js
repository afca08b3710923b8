// Shows each [data-when="field value…"] only while that field of #deal has one of those values.
// Reads data-when, data-starts.
import { on } from "./page.js";

export const deal = () => document.getElementById("deal");

export function reveal() {
  const { elements } = deal();
  for (const part of document.querySelectorAll("[data-when]")) {
    const [name, ...values] = part.dataset.when.split(" ");
    part.toggleAttribute("hidden", !values.includes(elements[name].value));
  }
}

// Points start with the pitcher's side.
export function startPoints(/** @type {string} */ seat) {
  for (const input of deal().querySelectorAll(`input[data-starts~="${seat}"]`)) input.checked = true;
}

on("change", ({ target }) => {
  if (target.form !== deal()) return;
  if (target.name === "bidder" && !target.form.querySelector("[name^=p-]:checked")) startPoints(target.value);
  reveal();
});
