// A page that asks before a change. Reads data-way-out.
// It answers a form, which Back would offer to send again, so it stands in the history as the page it came from.
history.replaceState(null, "", /** @type {HTMLAnchorElement} */ (document.querySelector("[data-way-out]")).href);
