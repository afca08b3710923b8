// A page that answers a form, which Back or Reload would offer to send again. Reads data-way-out.
// It becomes a visit to the form, or to its way out if it asks before a change.
const wayOut = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-way-out]"));
history.replaceState(null, "", wayOut?.href ?? location.href);
addEventListener("pageshow", ({ persisted }) => persisted && wayOut && location.reload());
