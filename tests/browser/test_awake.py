import pytest

AN_IPHONES_LOCK = """
window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  if (window.event?.type !== "click") throw new Error("NotAllowedError");
  return locks[locks.push({ released: false }) - 1];
} } });
"""


@pytest.mark.parametrize("path", ["/games/{}", "/scoreboard/{}"])
def test_a_tap_keeps_the_screen_on_where_only_a_tap_can(site, open_phone, path):
    page = open_phone()
    page.add_init_script(AN_IPHONES_LOCK)
    page.goto(path.format(site.add_game()))
    held = []
    for step in ("", "", "locks[0].released = true"):
        page.evaluate(f"{step}; document.querySelector('main').click()")
        held.append(page.evaluate("locks.length"))
    assert held == [1, 1, 2]
