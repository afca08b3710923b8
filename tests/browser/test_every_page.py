"""Every page that links lead to, on a small phone, for weak eyes."""

import pytest
from playwright.sync_api import expect

from referee.store import players
from referee.store.models import Role
from tests.support.browser import overflow
from tests.support.crawling import crawl
from tests.support.leagues import TEAMS, League
from tests.support.stored import furnish

# The table and the sheet have tests of their own, and the others are for a TV.
ELSEWHERE = ("table.", "scoresheet.", "scoreboard.", "leagues.board")
SMALL_TEXT = """() => [...document.querySelectorAll("#app *")]
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
  .filter((each) => each.getBoundingClientRect().height)
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 24).map((each) => each.outerHTML)"""


@pytest.fixture
def addresses(site):
    furnish(site)
    League(site, TEAMS).play(1)
    with site.store() as group:
        players.rename(group, 1, "Grandma Wilhelmina-Józefa Featherstone")
    routes = site.app.url_map.bind("")
    found = crawl(site.phone(Role.MANAGE), shape_of=lambda parts: routes.match(parts.path)[0])
    pages = {url: reply.request.path for url, reply in found if reply.mimetype == "text/html"}
    return [url for url, path in pages.items() if not routes.match(path)[0].startswith(ELSEWHERE)]


def test_in_large_print_no_text_is_small_nothing_scrolls_sideways_and_the_tabs_stay(addresses, open_phone):
    page = open_phone("/games", Role.MANAGE)
    page.get_by_role("button", name="Large print").tap()
    tabs = page.locator("nav.tabs")
    place = tabs.bounding_box()
    assert len(addresses) > 50 and place["y"] + place["height"] == page.viewport_size["height"]
    assert tabs.inner_text().split() == ["Table", "Sheet", "Referee", "Season", "Games"]
    shown = [word.inner_text() for word in tabs.locator("span").all() if word.bounding_box()["width"] > 1]
    assert shown == ["Games"]
    expect(tabs.get_by_role("link", name="Referee")).to_be_visible()
    faults = {}
    for url in addresses:
        page.goto(url)
        page.evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")
        moved = tabs.count() and tabs.bounding_box() != place
        faults[url] = overflow(page)[0], page.evaluate(SMALL_TEXT)[:1], moved
    assert {url: fault for url, fault in faults.items() if any(fault)} == {}
