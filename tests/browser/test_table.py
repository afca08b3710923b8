import re
import time

import pytest
from playwright.sync_api import expect

from referee.rules.presets import PRESETS
from referee.store.models import Role
from tests.support.browser import axe_violations, overflow
from tests.support.notation import NAMES, hand
from tests.support.site import FOUR
from tests.support.table_in_browser import Table

THEM = [f"{point} to Bob and Dee" for point in ("High", "Low", "Jack", "Game")]
LONG = ["Bartholomew Higginbotham", "Wilhelmina Fitzgerald", "José-María Peña", "Anastasia Konstantinova"]
LONG += ["Christopher Ames", "Christopher Bell", "Maximiliana"]


def test_a_whole_game_to_a_win_at_21_against_25(open_phone):
    page = open_phone()
    table = Table(page)
    assert not page.evaluate("isSecureContext")
    table.tap("New game")
    for seat, name in enumerate(FOUR, 1):
        page.get_by_label(f"Seat {seat}", exact=True).fill(name)
    table.says("Ann & Cal against Bob & Dee")
    table.tap("Start the game")

    table.taps = 0
    table.tap("Ann bids 3", "Low to Bob and Dee")
    table.says("Save: bid made, 3–1")
    assert overflow(page) == (0, 0)
    table.tap("Save")
    table.settled(3, 1)
    assert table.taps == 3 and overflow(page) == (0, 0)

    table.tap("Cal bids 4", *THEM[2:], "Save")
    table.settled(-1, 3)
    expect(page.locator(".totals .hole")).to_have_count(1)

    table.tap("Whole auction", "Cal bids 2", "Dee passes")
    table.says("Ann to bid")
    expect(table.control("Ann bids 2")).to_have_count(0)
    table.tap("Ann bids 3", "Bob bids 3", "Save")
    table.says("Bob dealt and stole Ann's 3.")

    table.tap("Ann bids smudge")
    table.says("A smudge needs all six tricks")
    assert overflow(page) == (0, 0)
    table.tap("Took all six tricks", "Save")
    table.settled(4, 7)

    table.tap("Bob bids 2")
    table.says("Save: bid made")
    table.control("Save").dblclick()
    table.settled(4, 11)

    table.tap("Sheet")
    page.get_by_text("Cal 4 set").click()
    table.tap("Correct it", "2", "Save", "Table")
    table.settled(10, 11)

    for _ in range(2):
        table.tap("Dee bids 2", "Save")
    for _ in range(3):
        table.tap("Ann bids 2", *THEM[2:], "Save")
    table.settled(16, 25)
    table.says("must make a bid to win")
    table.tap("Cal bids smudge", "Took all six tricks")
    table.says("Save: Ann & Cal win, 21–25")
    table.tap("Save")
    table.settled(21, 25)
    expect(page.get_by_role("heading", name="Ann & Cal win")).to_be_visible()

    table.tap("Undo")
    table.settled(16, 25)
    table.tap("Redo", "Rematch")
    table.settled(0, 0)


def test_reloading_going_back_and_reopening_return_to_the_same_hand(site, open_phone):
    page = open_phone(f"/games/{site.add_game()}")
    table = Table(page)
    table.tap("Bob bids 3", "Jack not out")
    table.tap("Hearts")
    table.says("Bob is pitching for 3 ♥")

    def to_the_sheet_and_back():
        table.tap("Sheet")
        table.says("Score sheet")
        page.go_back()

    for come_back in (page.reload, to_the_sheet_and_back, lambda: page.goto("/")):
        come_back()
        table.says("Bob is pitching for 3 ♥")
        expect(table.control("Jack not out")).to_be_checked()
    table.tap("Save")
    table.settled(0, 3)
    table.tap("Ann bids 2")
    expect(table.control("Jack to Ann and Cal")).to_be_checked()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("point", ["High to Ann and Cal", "Low to Bob and Dee"])
def test_after_the_bid_nothing_looks_ticked_or_gold_until_a_point_is_tapped(site, open_phone, point, scripts):
    table = Table(open_phone(f"/games/{site.add_game()}", java_script_enabled=scripts))
    parts = (table.page.locator("[name=p-game]:checked + span"), table.page.locator("#save"))
    table.tap("Ann bids 3", "Hearts")
    table.says("Bid saved. Now play.")
    for part in parts:
        expect(part).to_have_css("background-color", "rgb(255, 255, 255)")
    table.tap(point)
    for part in parts:
        expect(part).not_to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_point_that_stands_under_a_changed_bid_still_looks_ticked_out_of_reach(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game()}")).lose_the_server()
    table.tap("Ann bids 3", "Low to Bob and Dee", "Change bid", "Ann bids 2")
    low = table.page.locator("[name=p-low]:checked + span")
    expect(low).to_have_text("Bob & Dee")
    expect(low).not_to_have_css("background-color", "rgb(255, 255, 255)")


def test_time_is_called_in_two_taps_beside_all_passed(site, open_phone):
    slug = site.add_game(hand("Ann 2", "Ann Ann Bob Ann"), rules="cutthroat")
    table = Table(open_phone(f"/games/{slug}"))
    expect(table.control("All passed")).to_be_visible()
    table.tap("Call time", "Call time now")
    table.says("Ann wins")


def test_known_players_are_tapped_into_seats(site, open_phone):
    site.add_game(result={"winners": "Ann"})
    table = Table(open_phone("/games/new"))
    table.tap("Dee", "Ann", "Bob", "Cal", "Seat 1 deals first", "Start the game")
    table.says("Dee & Bob")
    table.says("Dee deals")


def test_a_hand_can_be_saved_with_scripts_off(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game()}", java_script_enabled=False))
    table.tap("Ann bids 3", "Low to Bob and Dee", "Save")
    table.shows(3, 1)


def test_on_its_side_a_phone_shows_every_point_and_save(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game()}", size=(740, 340)))
    table.tap("Ann bids 3")
    for name in ("High to Ann and Cal", "Game tied", "Save"):
        expect(table.control(name)).to_be_in_viewport(ratio=1)
    assert overflow(table.page) == (0, 0)


@pytest.mark.parametrize("players", [7, 8])
def test_at_a_crowded_table_every_point_is_44_px_and_nothing_scrolls(site, open_phone, players):
    rules = {"preset": "cutthroat", "players": [players]}
    slug = site.add_game(
        hand("Bartholomew 2"), rules=rules, players=["Bartholomew", *LONG[1:], "Ted"][:players]
    )
    table = Table(open_phone(f"/games/{slug}"))
    boxes = [point.bounding_box() for point in table.page.locator(".points input[type=radio]").all()]
    assert len(boxes) == 4 * players + 2 and min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert overflow(table.page) == (0, 0)
    table.tap("Jack not out", "Game tied", "Save")
    table.settled(2, *[0] * (players - 1))


def test_on_its_side_a_crowded_table_keeps_alike_names_apart(site, open_phone):
    names = ["Ann", "Bob", "Christopher", "Christine", "Eve", "Fay", "Gus"]
    slug = site.add_game(hand("Ann 2"), rules="cutthroat", players=names)
    page = open_phone(f"/games/{slug}", size=(640, 360))
    whole = "names => names.map(name => name.offsetWidth <= name.parentElement.offsetWidth)"
    assert page.locator(".totals .if-small").evaluate_all(whole) == [True, True]


@pytest.mark.parametrize(("rules", "hands"), [("partnership", [hand("Ann 3")]), ("all-fours", [])])
def test_trump_is_taken_back_by_a_second_tap_but_not_by_a_double_one(site, open_phone, rules, hands):
    slug = site.add_game(*hands, rules=rules)
    table = Table(open_phone(f"/games/{slug}"))
    table.page.clock.install()
    table.page.clock.pause_at(time.time() + 60)
    box = table.control("Hearts").bounding_box()
    for _ in range(2):
        table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(table.control("Hearts")).to_be_checked()
    table.page.clock.resume()
    table.sent()
    assert site.played(slug).pending.entry.trump == "H"
    table.tap("Hearts")
    expect(table.control("Hearts")).not_to_be_checked()
    table.sent()
    assert site.played(slug).pending.entry.trump is None


def test_with_no_server_a_changed_trump_leaves_no_old_suit_under_the_score(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(hand('Ann 3', trump='S'))}")).lose_the_server()
    expect(table.page.locator("#news")).to_have_text("Ann is pitching for 3 ♠")
    table.tap("Clubs")
    expect(table.page.locator("#news")).to_have_text("Ann is pitching for 3")


def test_with_doubled_text_a_players_bids_share_a_row(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game()}"))
    table.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert len({table.control(f"Ann bids {bid}").bounding_box()["y"] for bid in (2, 4, "smudge")}) == 1
    table.tap("Ann bids 3", "Low to Bob and Dee")
    assert overflow(table.page)[0] == 0
    table.tap("Save")
    table.settled(3, 1)


def test_the_step_laid_out_ahead_is_hidden_from_keyboards_and_screen_readers(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(hand('Ann 3'))}"))
    page = table.page
    expect(page.locator("#bidding")).to_have_attribute("hidden", "ready")
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    heard = {node["name"]["value"] for node in nodes if "name" in node and not node["ignored"]}
    assert "Who took what?" in heard and not heard & {"Who won the bid?", "Ann bids 2"}
    assert not page.locator("#bidding button").first.evaluate("bid => (bid.focus(), bid.matches(':focus'))")
    assert overflow(page) == (0, 0)


def test_a_hand_can_be_saved_by_keyboard(site, open_phone):
    page = open_phone(f"/games/{site.add_game()}")
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Who took what?")).to_be_focused()
    for key in ["Tab"] * 3 + ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    Table(page).settled(3, 1)


def test_the_cold_table_screen_is_light_and_a_repeat_visit_is_one_request(site, open_phone):
    page = open_phone("/invite")
    url = f"/games/{site.add_game(*[hand('Ann 2', 'Ann Bob Bob Ann')] * 8)}"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    fetched = """performance.getEntries()
        .filter(entry => entry.transferSize && entry.initiatorType != "fetch")
        .map(entry => entry.transferSize)"""
    page.goto(url)
    assert 5_000 < sum(page.evaluate(fetched)) <= 20_000
    page.goto("/invite"), page.goto(url)
    assert len(sizes := page.evaluate(fetched)) == 1 and sizes[0] < 1_000
    table = Table(page)
    table.tap("Ann bids 3")
    table.says("Save: bid made")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_screen_of_a_game_has_axe_violations(site, open_phone, scheme):
    hands = [hand("Bob 4", "Ann Bob Bob Ann"), hand("Ann 2", "Ann Ann - Ann")]
    live, pitching = site.add_game(*hands), site.add_game(*hands, hand("Cal smudge"))
    won = site.add_game(*hands, start={"Ann": 18})
    page = open_phone(role=Role.MANAGE, color_scheme=scheme)
    paths = ["", "?phase=auction", "/sheet#hand-1", "/hands/1", "/seats", "/adjust", "/rematch"]
    urls = [f"/games/{live}{path}" for path in paths] + [f"/games/{pitching}", f"/games/{won}"]
    for url in [*urls, "/games", "/games/new", "/invite"]:
        page.goto(url)
        assert axe_violations(page) == [], url


def test_every_preset_takes_five_taps_by_count_without_scrolling(site, open_phone):
    page = open_phone(size=(390, 664))
    for preset in (preset for preset in PRESETS.values() if preset.rules.kind == "pitch"):
        rules = preset.rules
        names = LONG[: max(rules.players)]
        earlier = {"bidder": names[1], "bid": rules.min_bid, "taken": {names[1]: rules.min_bid, names[0]: 1}}
        slug = site.add_game(earlier | {"partner": None}, rules=preset.key, players=names)
        page.goto(f"/games/{slug}")
        table = Table(page)
        taps = [f"Bartholomew bids {rules.min_bid}"]
        if not table.control(taps[0]).count():
            taps = ["Bartholomew won the bid", f"Bid {rules.min_bid}"]
        taps += {"called": ["Partner is Anastasia"], "solo": ["The rest to Anastasia"]}.get(rules.sides, [])
        for tap in [*taps, f"Took {rules.top - 1}", "Save"]:
            assert overflow(page) == (0, 0), preset.key
            table.tap(tap)
        table.says("Hand 3")
        expect(page.locator("body")).not_to_have_class(re.compile("unsent"))
        assert table.taps <= 5 and site.played(slug).outcomes[1].made, preset.key


@pytest.mark.parametrize(
    ("rules", "players", "taps", "hands", "totals"),
    [
        ("cutthroat", 3, ["Bob bids 2", "Low to Cal", "Save"], 3, (0, 9, 3)),
        ("ten-point", 4, ["Ann won the bid", "Bid 7", "Took 9", "Save"], 6, (54, 6)),
        (
            "call-partner",
            5,
            ["Eve won the bid", "Bid 6", "Partner is Bob", "Took 9", "Save"],
            5,
            (5, 45, 5, 5, 45),
        ),
        ("cinch", 4, ["Dee won the bid", "Bid 9", "Took 5", "Save"], 3, (54, 0)),
    ],
)
def test_a_variant_is_played_to_its_finish(site, open_phone, rules, players, taps, hands, totals):
    table = Table(open_phone(f"/games/{site.add_game(rules=rules, players=NAMES[:players])}"))
    table.tap(*taps * hands)
    table.settled(*totals)
    expect(table.page.get_by_role("heading", name=re.compile("wins?$"))).to_be_visible()


def test_the_other_sides_count_is_the_rest_unless_changed(site, open_phone):
    page = open_phone(f"/games/{site.add_game(hand('Ann 6'), rules='ten-point')}")
    table = Table(page)
    table.tap("Took 7")
    table.says("Bob & Dee took 3")
    page.get_by_label("The other side took").select_option("2")
    table.says("Bob & Dee took 2")
    table.tap("Save")
    table.settled(7, 2)


def test_no_points_name_is_broken_across_two_lines(site, open_phone):
    page = open_phone(f"/games/{site.add_game({'bidder': 'Bob', 'bid': 3})}")
    heights = page.locator(".line > b:visible").evaluate_all("names => names.map(name => name.offsetHeight)")
    assert len(heights) == 4 and len(set(heights)) == 1


def test_the_focus_follows_an_undo_to_the_step_that_it_brings_back(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game()}"))
    table.tap("Ann bids 3", "Save")
    table.sent()
    table.lose_the_server().control("Undo").press("Enter")
    expect(table.page.get_by_role("heading", name="Who won the bid?")).to_be_focused()
    table.page.context.set_offline(False)
    expect(table.page.get_by_role("heading", name="Who took what?")).to_be_focused()
