import pytest
from playwright.sync_api import expect

from referee.store import games
from referee.store.models import Role
from tests.support.browser import axe_violations, overflow
from tests.support.notation import hand

WINNER = hand("Ann 2", "Ann Ann Ann Ann")


@pytest.fixture
def finish(site):
    """A finished game, in which Cal dealt last."""
    return f"/games/{site.add_game(WINNER, start={'Ann': 20}, first_dealer='Cal')}"


def live(site):
    with site.store() as group:
        return [f"/games/{game.row.slug}" for game in games.latest(group, "live", 9)]


def test_in_a_browser_the_watcher_follows_and_back_leaves_no_stray_game(site, open_phone, finish):
    keeper, watcher = open_phone(finish), open_phone(finish, Role.WATCH)
    keeper.get_by_role("button", name="Rematch").click()
    expect(keeper.get_by_text("Dee deals")).to_be_visible()
    watcher.get_by_role("link", name="Go to the next game").click()
    expect(watcher.get_by_text("Dee deals")).to_be_visible()
    keeper.go_back()
    expect(keeper.get_by_role("button", name="Call it off")).to_be_visible()
    keeper.get_by_role("link", name="Change partners").click()
    expect(keeper.get_by_text("Swap partners")).to_be_visible()
    assert (axe_violations(keeper), overflow(keeper)[0]) == ([], 0)
    keeper.get_by_role("button", name="Ann & Dee against").click()
    watcher.get_by_role("link", name="Go to the next game").click()
    expect(watcher.get_by_text("Ann deals")).to_be_visible()
    assert len(live(site)) == 1


def test_back_after_agreeing_to_a_change_shows_the_sheet(site, open_phone, finish):
    page = open_phone(finish + "/sheet")
    page.locator(".sheet summary").first.click()
    page.get_by_role("button", name="Delete hand 1").click()
    page.get_by_role("button", name="Make the change").click()
    expect(page.get_by_role("button", name="Delete the game")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("button", name="Delete the game")).to_be_visible()
    assert site.played(finish.rpartition("/")[2]).outcomes == ()


def test_a_correction_to_an_earlier_hand_can_be_left(site, open_phone):
    slug = site.add_game(WINNER, WINNER, start={"Ann": 14})
    page = open_phone(f"/games/{slug}/renege?hand={site.played(slug).game.entries[0].id}&taps=who-0")
    page.get_by_role("button", name="Correct it").click()
    page.get_by_role("link", name="Leave it as it is").click()
    expect(page.get_by_role("button", name="Delete the game")).to_be_visible()
