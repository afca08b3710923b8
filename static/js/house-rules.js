// A button for each common number, and a refusal brought into view.
for (const group of document.querySelectorAll("[data-fills]")) {
  const input = document.getElementById(group.dataset.fills);
  const mark = () => [...group.children].forEach((button) => button.setAttribute("aria-pressed", button.value === input.value));
  group.addEventListener("click", ({ target }) => {
    if (target.matches("button")) input.value = target.value;
    mark();
  });
  input.addEventListener("input", mark);
  group.hidden = false;
  mark();
}
document.querySelector("main .error")?.scrollIntoView({ block: "center" });
