// A page that asks before a change. Reads data-way-out.
// It answers a form, which Back would offer to send again, so it takes the address of its way out.
history.replaceState(null, "", /** @type {HTMLAnchorElement} */ (document.querySelector("[data-way-out]")).href);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
