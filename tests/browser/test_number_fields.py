from decimal import Decimal

from playwright.sync_api import expect

from referee.store import games


def only_game(site, status):
    with site.store() as group:
        [game] = games.latest(group, status, 2)
        return game.played


def test_the_browser_hands_over_what_was_typed(site, open_phone):
    page = open_phone("/new/rules/house?rules=pitty-pat")
    page.get_by_label("Play for stakes").check()
    page.locator("#stake").press_sequentially("0,25")
    page.get_by_role("button", name="Use these rules").click()
    for seat, name in enumerate(["Ann", "Bob"], 1):
        page.get_by_label(f"Seat {seat}", exact=True).fill(name)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#board")).to_be_visible()
    assert only_game(site, "live").game.rules.stake == Decimal("0.25")

    page.goto("/games/new?rules=partnership&seat-0=Ann&seat-1=Bob&seat-2=Cal&seat-3=Dee")
    page.get_by_text("Start from totals on paper").click()
    page.locator("#start-0").press_sequentially("3-")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#board")).to_be_visible()
    assert site.played(page.url.rpartition("/")[2]).state.totals == (-3, 0)
