from playwright.sync_api import expect

from tests.support.browser import axe_violations, overflow
from tests.support.notation import NAMES, deal
from tests.support.table_in_browser import Table


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def test_five_play_for_stakes_with_one_deal_followed_and_one_undone(site, open_phone):
    rules = {"preset": "pitty-pat", "stake": "0.25", "stake_per": "deal"}
    slug = site.add_game(players=[*NAMES[:4], "Great-Grandma Josephine"], rules=rules)
    page = open_phone(f"/games/{slug}")
    board = page.locator("#board")
    expect(board).to_contain_text("Use two packs")
    expect(board).to_contain_text("Pot $1.25")

    tap(page, "Bob won the deal")
    expect(board).to_contain_text("up $1.00")
    assert (overflow(page), axe_violations(page)) == ((0, 0), [])
    tap(page, "Cal won the deal")
    expect(board.locator(".taken")).to_have_count(2)
    tap(page, "Undo")
    expect(board.locator(".taken")).to_have_count(1)

    tap(page, "Follow the turns", "A queen is face up", "Paired it: ", "threw a king")
    for rank in "9876":
        tap(page, f"Turned up a{'n' * (rank == '8')} {rank}", "No pair")
    tap(page, "Turned up a 10")
    assert (overflow(page), axe_violations(page)) == ((0, 0), [])
    tap(page, "threw a 2")
    expect(board).to_contain_text("1 card")
    page.reload()
    assert (overflow(page), axe_violations(page)) == ((0, 0), [])
    for rank in "3456":
        tap(page, f"Turned up a {rank}", "No pair")
    tap(page, "Paired it: ", "Third pair")
    expect(page.locator("#last")).to_contain_text("by pairing a queen, a 10 and a 6")

    tap(page, "Bob won the deal")
    expect(page.get_by_role("heading", name="Bob wins")).to_be_visible()
    expect(page.locator("#after")).to_contain_text("up $3.00")
    assert site.played(slug).state.totals == (0, 3, 0, 0, 0)


def test_half_a_turn_outlasts_a_reload_and_is_never_given_to_the_next_player(site, open_phone):
    slug = site.add_game({"face_up": "Q"}, rules="pitty-pat")
    page = open_phone(f"/games/{slug}")
    tap(page, "Turned up a 9", "Wrong card")
    page.reload()
    tap(page, "Turned up a 7")
    page.reload()
    other = open_phone(f"/games/{slug}")
    tap(other, "Turned up a 7", "No pair")
    Table(page).says("Another phone changed this hand")
    tap(page, "No pair")
    Table(page).sent()
    assert [turn.turned for turn in site.played(slug).pending.entry.turns] == ["7"]
    expect(page.get_by_text("Or turned up")).to_be_visible()


def test_half_a_turn_never_takes_back_a_corrected_dealer(site, open_phone):
    slug = site.add_game(deal("Q", "9 8"), rules="pitty-pat")
    page = open_phone(f"/games/{slug}")
    tap(page, "Turned up a 7")
    other = open_phone(f"/games/{slug}/dealer")
    tap(other, "Bob", "Make the change")
    expect(other.get_by_role("button", name="Undo")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Ann's turn")).to_be_visible()
    tap(page, "Turned up a 6", "No pair")
    Table(page).says("Bob to play on a 6")


def test_deals_won_out_of_reach_land_in_order(site, open_phone):
    slug = site.add_game(deal("Q", "+K 9 8 4+2 7 6"), players=NAMES[:3], rules="pitty-pat")
    page = open_phone(f"/games/{slug}")
    Table(page).lose_the_server()
    tap(page, "Paired it: ", "Third pair", "Cal won the deal", "Bob won the deal")
    expect(page.locator("#outbox")).to_contain_text("3 unsent")
    expect(page.locator(".deals .unsent")).to_have_count(3)
    page.context.set_offline(False)
    expect(page.locator(".deals .taken")).to_have_count(3)
    assert [outcome.title for outcome in site.played(slug).outcomes] == ["Ann won", "Cal won", "Bob won"]


def test_the_quick_check_answers_in_two_taps_without_scrolling(open_phone):
    page = open_phone("/referee?rules=pitty-pat")
    tap(page, "Can I lay this down?", "I hold a king", "To pair with a king")
    expect(page.locator(".verdict")).to_have_text("Yes.")
    answer, tabs = (page.locator(part).bounding_box() for part in (".outcome", ".tabs"))
    assert answer["y"] + answer["height"] <= tabs["y"]
    assert axe_violations(page) == []
