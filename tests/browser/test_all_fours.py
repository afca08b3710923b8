import pytest
from playwright.sync_api import expect

from tests.support.browser import axe_violations, overflow
from tests.support.notation import HUNG_AND_TIED, NAMES, took
from tests.support.table_in_browser import Table


@pytest.mark.parametrize(("rules", "seats"), [("all-fours", 4), ("seven-up", 2), ("seven-up", 3)])
def test_an_ordinary_hand_is_three_taps_with_no_scrolling(site, open_phone, rules, seats):
    before = took("Ann Bob Bob Ann", turned=["J"], runs=1, hung=True)
    slug = site.add_game(before, rules={"preset": rules, "target": 14}, players=NAMES[:seats])
    table = Table(open_phone(f"/games/{slug}", size=(360, 640)))
    was = site.played(slug).state.totals
    assert (overflow(table.page), axe_violations(table.page)) == ((0, 0), [])
    ann, bob = ("Ann and Cal", "Bob and Dee") if seats == 4 else ("Ann", "Bob")
    table.tap(f"High to {ann}, Low to {bob}", f"Jack to {ann}")
    expect(table.page.locator("#save")).to_contain_text("High, Jack and Game")
    assert (overflow(table.page), axe_violations(table.page)) == ((0, 0), [])
    table.tap("Save")
    table.settled(was[0] + 3, was[1] + 1, *was[2:])
    assert table.taps == 3


def test_the_deal_is_shared_as_it_happens_and_the_next_starts_clean(site, open_phone):
    slug = site.add_game(rules="all-fours")
    table, other = (Table(open_phone(f"/games/{slug}")) for _ in range(2))
    table.tap("Turned a 6", "Take one")
    table.tap("Hearts")
    other.says("Dee turned a 6 and gave one")
    expect(other.control("Hearts")).to_be_checked()
    table.tap("High and Low to Ann and Cal", "Jack to Ann and Cal", "Hang jack", "Save")
    table.settled(7, 2)
    table.tap("High and Low to Bob and Dee", "Jack to Bob and Dee", "Save")
    table.settled(7, 6)
    assert [line.entry.trump for line in site.played(slug).outcomes] == ["H", None]


def test_a_game_is_won_on_the_turn_up_with_no_server(site, open_phone):
    slug = site.add_game(rules="all-fours", start={"Ann": 6, "Bob": 5})
    table = Table(open_phone(f"/games/{slug}")).lose_the_server()
    table.tap("Turned an ace", "Run the cards", "Turned a 6")
    table.says("Turned an ace. Turned a 6. Ran the cards")
    table.tap("High and Low to Ann and Cal", "Jack to Ann and Cal", "Hang jack", "Save")
    table.shows(12, 8)
    table.tap("Turned a jack")
    table.says("Ann & Cal win")
    table.shows(15, 8)
    table.page.context.set_offline(False)
    expect(table.control("Rematch")).to_be_visible()
    assert site.played(slug).state.totals == (15, 8)


def test_a_renege_chosen_in_its_check_survives_another_phones_change(site, open_phone):
    slug = site.add_game(rules="seven-up")
    table = Table(open_phone(f"/games/{slug}"))
    table.tap("High and Low to Ann and Cal")
    table.page.goto(f"/games/{slug}/renege?taps=who-2")
    table.tap("Play it out")
    Table(open_phone(f"/games/{slug}")).tap("Turned a jack")
    table.says("Dee turned a jack")
    table.tap("Save")
    table.settled(2, 2)


def test_the_cards_of_a_hand_with_nothing_recorded_are_saved_through_the_outbox(site, open_phone):
    slug = site.add_game(rules="all-fours")
    cards = ".".join(["trump-H", *" ".join(HUNG_AND_TIED).replace("10", "T").split()])
    table = Table(open_phone(f"/games/{slug}/cards?taps={cards}"))
    table.tap("Save")
    table.settled(5, 0)


def test_a_reload_comes_back_to_the_same_step_with_the_same_choices(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(rules='all-fours')}"))
    table.tap("High and Low to Bob and Dee", "Turn-up or beg")
    table.page.reload()
    table.tap("High and Low to Bob and Dee", "Game to Ann and Cal")
    table.page.reload()
    table.tap("Save")
    table.settled(1, 2)
    table.page.reload()
    table.says("Who had High?")


def test_with_no_server_undo_stands_beside_what_it_would_take_back(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(rules='all-fours')}")).lose_the_server()
    table.tap("High and Low to Bob and Dee", "Save", "Turned a jack", "Take one")
    expect(table.page.locator("#last")).to_contain_text("Gave one")
    table.tap("Undo")
    expect(table.page.locator("#last")).to_contain_text("Turned a jack")


def test_a_check_opens_the_points_whichever_step_was_left_on_show(site, open_phone):
    slug = site.add_game(rules="all-fours")
    table = Table(open_phone(f"/games/{slug}"))
    table.tap("High and Low to Bob and Dee", "Turn-up or beg")
    table.page.goto(f"/games/{slug}?p-game=0")
    table.tap("Save")
    table.settled(1, 2)


def test_the_words_of_a_beg_keep_clear_of_their_buttons_edges(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(rules='all-fours')}"))
    spare = """button => {
        const words = document.createRange();
        words.selectNodeContents(button);
        return button.clientWidth - words.getBoundingClientRect().width;
    }"""
    for width in range(320, 400, 10):
        table.page.set_viewport_size({"width": width, "height": 640})
        assert table.control("Run the cards").evaluate(spare) >= 10


@pytest.mark.parametrize("seats", [3, 4])
def test_asking_about_the_jack_moves_no_button_under_a_double_tap(site, open_phone, seats):
    slug = site.add_game(rules={"preset": "all-fours", "players": [seats]}, players=NAMES[:seats])
    table = Table(open_phone(f"/games/{slug}"))
    table.tap("High and Low to Ann")
    expect(table.control("Hang jack")).to_be_hidden()
    before = table.control("Game to Bob").bounding_box()
    table.tap("Jack to Bob")
    expect(table.control("Hang jack")).to_be_visible()
    assert table.control("Game to Bob").bounding_box() == before


def test_with_no_server_undo_takes_back_only_the_last_card_turned(site, open_phone):
    slug = site.add_game(rules="all-fours")
    table = Table(open_phone(f"/games/{slug}")).lose_the_server()
    table.tap("Turned a 6", "Turned a jack")
    table.page.wait_for_function("() => !outbox.busy")
    table.page.evaluate("() => outbox.send()")
    table.tap("Undo", "High and Low to Ann and Cal", "Save")
    table.shows(3, 2)
    table.page.context.set_offline(False)
    table.settled(3, 2)


@pytest.mark.parametrize(
    ("since", "totals"), [((), (1, 2)), (("High and Low to Ann and Cal", "Save"), (4, 2))]
)
def test_undoing_a_deals_first_tap_with_no_server_is_not_taken_for_another_phone(
    site, open_phone, since, totals
):
    slug = site.add_game(rules="all-fours")
    table = Table(open_phone(f"/games/{slug}")).lose_the_server()
    table.tap("Turned a 6", "Undo", *since, "High and Low to Bob and Dee", "Game to Ann and Cal")
    table.page.context.set_offline(False)
    table.sent()
    expect(table.page.locator("#overtaken")).to_be_hidden()
    expect(table.control("Game to Ann and Cal")).to_be_checked()
    table.tap("Save")
    table.settled(*totals)


def test_large_print_still_asks_something_when_its_question_has_gone(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(rules='all-fours')}"))
    table.tap("Large print", "Score the hand", "High to Ann and Cal", "Low to Ann and Cal")
    table.tap("Jack to Ann and Cal", "Game to Ann and Cal")
    expect(table.control("Hang jack")).to_be_visible()
    table.tap("Ordinary print", "Jack not out", "Large print")
    expect(table.control("Game to Ann and Cal")).to_be_visible()


def test_a_redo_with_no_server_is_not_taken_for_another_phone(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(rules='all-fours')}"))
    for control in ("Turned a 6", "Undo"):
        table.tap(control)
        table.sent()
    table.lose_the_server().tap("Redo", "High and Low to Bob and Dee", "Game to Ann and Cal")
    table.page.context.set_offline(False)
    table.sent()
    expect(table.page.locator("#overtaken")).to_be_hidden()
    expect(table.control("Game to Ann and Cal")).to_be_checked()


def test_points_tapped_after_a_refused_undo_do_not_move_to_the_next_hand(site, open_phone):
    slug, points = site.add_game(rules="all-fours"), ("High and Low to Bob and Dee", "Game to Ann and Cal")
    ann = Table(open_phone(f"/games/{slug}"))
    ann.tap("Turned a 6")
    ann.sent()
    bob = Table(open_phone(f"/games/{slug}"))
    ann.lose_the_server().tap("Undo", *points)
    for controls in ((*points, "Save"), ("Turned a 6",), ("Undo",)):
        bob.tap(*controls)
        bob.sent()
    ann.page.context.set_offline(False)
    ann.tap("Leave it out")
    expect(ann.page.locator("#overtaken")).to_be_visible()
