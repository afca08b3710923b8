// A button for each common number, and a refusal brought into view. Reads data-fills.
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
document.querySelector("main .error")?.scrollIntoView({ block: "center" });
