"""Choosing, saving, correcting and printing rules, on a phone."""

import re
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from referee.rules.presets import PRESETS, house_rules, make_rules
from referee.rules.tricks.points import POINTS
from referee.web.page_rules import write_rules
from tests.support.browser import axe_violations, overflow
from tests.support.site import FOUR

NEARLY_EVERYTHING = {
    "points": list(POINTS),
    "values": {"jack": 3},
    "jokers": "first_played",
    "sides": "solo",
    "low": "holder",
    "deuce_only": True,
    "min_bid": 5,
    "dealer_steals": "except_top",
    "all_pass": "next_dealer",
    "misdeal": "next_dealer",
    "draw": True,
    "widow": "dealer",
    "first_lead": "any",
    "follow": "must_follow",
    "big_bid": "moon",
    "scoring": "bid",
    "defenders_score": False,
    "finish": "bidder_first",
    "target": 100,
    "win_by": 2,
    "floor": -50,
    "lose_at": -40,
    "sweep_wins": True,
    "sets_lose": 3,
    "stake": "5",
    "set_stake": "1",
    "stake_unit": "counters",
}


def seat_four_and_change(open_phone, **options):
    page = open_phone("/games/new", **options)
    for seat, name in enumerate(FOUR):
        page.fill(f"[name=seat-{seat}]", name)
    page.get_by_role("button", name="Change the game").tap()
    return page


def tap_in_view(locator):
    """Tap something that needs no scrolling to reach."""
    expect(locator).to_be_visible()
    assert locator.bounding_box()["y"] + 44 <= locator.page.locator(".tabs").bounding_box()["y"]
    locator.tap()


def start(page, site):
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url(lambda url: "/games/new" not in url)
    played = site.played(re.search(r"/games/(\w+)", page.url)[1])
    assert [played.state.name(seat) for seat in played.state.seats] == FOUR
    return played.game.rules


@pytest.mark.parametrize("key", ["cutthroat", "pitty-pat"])
def test_a_well_known_game_is_two_taps_away_and_the_seats_are_kept(open_phone, site, key):
    page = seat_four_and_change(open_phone)
    tap_in_view(page.get_by_role("link", name=re.compile(f"^{PRESETS[key].name}")))
    assert start(page, site) == PRESETS[key].rules


@pytest.mark.parametrize("scripts", [True, False])
def test_low_to_the_holder_is_four_taps_and_is_then_the_default(open_phone, site, scripts):
    page = seat_four_and_change(open_phone, java_script_enabled=scripts)
    tap_in_view(page.get_by_role("link", name="House rules", exact=True))
    tap_in_view(page.get_by_text("Whoever held it"))
    page.get_by_role("button", name="Use these rules").tap()
    assert house_rules(start(page, site)) == {"low": "holder"}
    page.goto("/new/rules")
    expect(page.locator(".ruling")).to_contain_text("Who gets Low? Whoever held it")


def test_pitty_pat_for_counters_is_saved_and_removed(open_phone, site):
    page = seat_four_and_change(open_phone)
    page.get_by_role("link", name="House rules for Pitty Pat").tap()
    page.get_by_role("button", name="5").tap()
    ante = page.get_by_label("What does each player ante?")
    expect(ante).to_be_hidden()
    page.get_by_label("Play for stakes").check()
    page.get_by_label("Counters").check()
    ante.fill("2")
    page.get_by_label("Save these rules").fill("Grandchildren")
    page.get_by_role("button", name="Use these rules").tap()
    rules = start(page, site)
    assert (rules.target, rules.stake, rules.stake_unit) == (5, Decimal(2), "counters")
    page.goto("/new/rules")
    page.get_by_role("link", name="Edit Grandchildren").tap()
    page.get_by_role("link", name="Remove these saved rules").tap()
    page.get_by_role("button", name="Remove").tap()
    expect(page.get_by_text("Removed “Grandchildren”")).to_be_visible()
    expect(page.locator("main").get_by_text("Grandchildren")).to_have_count(0)


def test_a_stranger_finds_a_game_as_its_name_is_typed(open_phone):
    page = open_phone("/rules/all", role=None)
    page.get_by_role("searchbox").press_sequentially("double ped")
    expect(page.locator(".games b")).to_have_text(["Cinch"])
    page.get_by_role("link", name="Cinch").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Cinch")


def test_a_contradiction_in_a_fold_is_brought_into_view(open_phone):
    page = open_phone("/new/rules/house?rules=ten-point")
    page.get_by_text("League play").tap()
    page.get_by_label("Stop after a fixed number").fill("8")
    page.get_by_role("button", name="Use these rules").tap()
    expect(page.get_by_role("alert")).to_contain_text("cannot have a moon")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []


def test_the_rules_are_corrected_in_mid_game_after_seeing_the_score(open_phone, site):
    slug = site.add_game({"bidder": "Ann", "bid": 2, "taken": {"Ann": 4}})
    page = open_phone(f"/rules?game={slug}")
    page.get_by_role("link", name="Correct these rules").tap()
    page.get_by_text("Scoring", exact=True).tap()
    page.get_by_label("Only the number bid").check()
    page.get_by_role("button", name="See what it does").tap()
    expect(page.get_by_role("row", name="Ann & Cal").get_by_role("cell")).to_have_text(["4", "2"])
    page.get_by_role("button", name="For the whole game").tap()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert site.played(slug).state.totals == (2, 0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_the_width_even_with_text_twice_the_size(open_phone, scheme):
    page = open_phone(color_scheme=scheme)
    for path in ("/new/rules", "/new/rules/house", "/rules?rules=thirteen-point", "/rules?rules=pitty-pat"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert axe_violations(page) == []
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert overflow(page)[0] == 0, path


def test_every_book_prints_on_one_page(open_phone):
    page = open_phone("/rules", role=None)
    changes = list(NEARLY_EVERYTHING.items())
    tables = [{"preset": "thirteen-point", **dict(changes[-count:])} for count in (3, 7)]
    for rules in [*PRESETS, *tables, dict(changes[:14]), NEARLY_EVERYTHING]:
        page.goto(f"/rules?{urlencode({'rules': write_rules(make_rules(rules))})}")
        for paper in ("Letter", "A4"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (rules, paper)
