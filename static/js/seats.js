// Tap a known player into the next empty seat, or tap again to take them out.
{
  const form = document.getElementById("seating");
  const seats = [...form.querySelectorAll("[data-side]")];
  const regulars = document.getElementById("regulars-to-tap");
  const seatOf = (button) => seats.find((seat) => seat.value.trim().toLowerCase() === button.value.toLowerCase());

  const draw = () => {
    for (const button of regulars.children) button.setAttribute("aria-pressed", !!seatOf(button));
    const sides = [];
    for (const seat of seats) if (seat.value.trim()) (sides[seat.dataset.side] ??= []).push(seat.value.trim());
    const labels = sides.map((names) => names.join(" & "));
    document.getElementById("partners")?.replaceChildren(labels.filter(Boolean).join(" against "));
    labels.forEach((label, side) => (form.elements[`start-${side}`].labels[0].textContent = label));
  };

  regulars.hidden = !regulars.children.length;
  regulars.onclick = ({ target }) => {
    if (target === regulars) return;
    const taken = seatOf(target);
    const seat = taken || seats.find((seat) => !seat.value.trim());
    if (!seat) return;
    seat.value = taken ? "" : target.value;
    seat.closest("details")?.setAttribute("open", "");
    draw();
  };
  form.oninput = draw;
  form.onkeydown = (event) => {
    const next = seats[seats.indexOf(event.target) + 1];
    if (event.key !== "Enter" || !seats.includes(event.target) || !next || next.closest("details:not([open])")) return;
    event.preventDefault();
    next.focus();
  };
  form.elements.timezone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  addEventListener("pageshow", draw);
  draw();
}
