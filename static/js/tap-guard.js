// The second half of a double tap lands on a shield instead of on whatever comes next, on this page or another.
// The window's name carries the last tap to the next page, since storage may be switched off.
export function shield() {
  const [x, y, at] = window.name.split(" ");
  const left = +at + 450 - Date.now();
  if (!(left > 0)) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), Math.min(left, 450));
}

/** @type {HTMLButtonElement} */ let pressed;
addEventListener("click", (event) => {
  pressed = /** @type {Element} */ (event.target).closest("button");
  if (event.isTrusted) window.name = event.detail ? `${event.clientX} ${event.clientY} ${Date.now()}` : "";
}, true);
addEventListener("submit", (event) => {
  // Safari before 15.4 does not say which button was pressed.
  if (!event.submitter && pressed?.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
}, true);
// After the page's own listeners, which can then ask what is in sight without a new layout.
addEventListener("submit", shield);
addEventListener("pageshow", ({ persisted }) => persisted && shield());
shield();
