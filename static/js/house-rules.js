// A button for each common number, and a value only for each ticked point.
// Reads data-fills, data-point.
for (const group of document.querySelectorAll("[data-fills]")) {
  const input = document.querySelector(`input#${group.dataset.fills}`);
  for (const button of group.querySelectorAll("button")) {
    const mark = () => button.setAttribute("aria-pressed", `${button.value === input.value}`);
    button.onclick = () => Object.assign(input, { value: button.value }).dispatchEvent(new Event("input"));
    input.addEventListener("input", mark);
    mark();
  }
  group.hidden = false;
}
for (const tick of document.querySelectorAll("input[name=points]")) {
  tick.onchange = () => document.querySelector(`[data-point=${tick.value}]`).toggleAttribute("hidden", !tick.checked);
  tick.dispatchEvent(new Event("change"));
}
