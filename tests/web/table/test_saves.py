"""A save lands once and in its place, whatever the network and other phones do."""

import re
import threading

import pytest

from referee.store.models import Role
from tests.support.notation import hand
from tests.support.site import soup_of, text_of
from tests.support.table import Scorekeeper, bid, press, whole_hand

ANN_3 = whole_hand("Ann 3", low=1)
BOB_2 = whole_hand("Bob 2")


@pytest.fixture
def slug(site):
    return site.add_game()


@pytest.fixture
def ann(site, slug):
    return Scorekeeper(site, slug)


@pytest.fixture
def bob(site, slug):
    return Scorekeeper(site, slug)


@pytest.fixture
def sheet(site, slug):
    return lambda: [outcome.title for outcome in site.played(slug).outcomes]


def test_a_bid_is_shown_to_everyone_until_its_result_replaces_it(site, slug, ann):
    ann.send(bid("Ann 3") | {"trump": "H"})
    assert "Ann is pitching for 3 ♥" in site.phone(Role.WATCH).read(ann.url)
    assert "Ann and Cal bid 3" in text_of(ann.send(ANN_3))
    assert [outcome.change for outcome in site.played(slug).outcomes] == [(3, 1)]


def test_a_repeated_save_lands_once_even_after_it_was_undone(ann, bob, sheet):
    ann.send(ANN_3)
    assert ann.resend().status_code == 200
    assert sheet() == ["Ann 3"]
    bob.look()
    bob.send(to="undo")
    assert ann.resend().status_code == bob.resend().status_code == 200
    assert sheet() == []


def test_a_plain_form_sent_twice_lands_once(ann, sheet):
    page = ann.phone.get(ann.url)
    assert [press(ann.phone, page, "Misdeal").status_code for _ in range(2)] == [303, 303]
    assert sheet() == ["Misdeal"]


def test_a_hand_can_be_recorded_with_plain_forms_alone(site, slug, ann):
    press(ann.phone, ann.phone.get(ann.url), "Bob bids 3")
    press(ann.phone, ann.phone.get(ann.url), "Save", **{"p-jack": "none"})
    assert site.played(slug).state.totals == (0, 3)


def test_two_identical_hands_in_a_row_are_both_kept(ann, sheet):
    ann.send(ANN_3), ann.send(ANN_3)
    assert sheet() == ["Ann 3", "Ann 3"]


def test_two_phones_that_agree_land_one_hand_quietly(ann, bob, sheet):
    ann.send(bid("Ann 3")), ann.send(ANN_3)
    by_count = bid("Ann 3") | {"by": "count", "ours": 3}
    assert [bob.send(fields).status_code for fields in (bid("Ann 3"), by_count, BOB_2)] == [200] * 3
    assert sheet() == ["Ann 3", "Bob 2"]


@pytest.mark.parametrize(
    ("choice", "changes"),
    [("Keep the sheet's", [(3, 1)]), ("Use this phone's", [(4, 0)]), ("Both", [(3, 1), (4, 0)])],
)
def test_the_second_of_two_that_differ_sees_both_and_chooses(site, slug, ann, bob, choice, changes):
    ann.send(ANN_3)
    question = bob.send(whole_hand("Ann 3"))
    assert question.status_code == 409
    assert "took High, Jack and Game" in text_of(question) and "High, Low, Jack and Game" in text_of(question)
    press(bob.phone, question, choice)
    assert bob.resend().status_code == bob.send(BOB_2).status_code == 200
    assert [outcome.change for outcome in site.played(slug).outcomes] == [*changes, (0, 4)]


def test_the_same_score_from_different_points_is_not_agreement(ann, bob):
    ann.send(ANN_3)
    assert bob.send(whole_hand("Ann 3", game=1)).status_code == 409


def test_a_choice_is_asked_again_if_the_sheet_has_moved_on(ann, bob, sheet):
    ann.send(ANN_3)
    question = bob.send(BOB_2)
    ann.send(whole_hand("Cal 2"))
    assert press(bob.phone, question, "Use this phone's").status_code == 409
    assert sheet() == ["Ann 3", "Cal 2"]


def test_a_bid_never_overwrites_another_phones(ann, bob, sheet):
    ann.send(bid("Ann 3"))
    assert bob.send(bid("Bob 2")).status_code == 409
    assert ann.send(bid("Ann 4")).status_code == 200
    assert sheet() == ["Ann 4"]


def test_a_save_keeps_its_place_when_earlier_lines_come_and_go(site):
    slug = site.add_game(*(hand(f"{name} 2", "Ann Ann Bob Bob") for name in ("Ann", "Bob", "Cal")))
    late, fixer = Scorekeeper(site, slug), site.phone()
    press(fixer, fixer.get(f"/games/{slug}/sheet"), "Delete hand 1")
    press(fixer, fixer.get(f"/games/{slug}/adjust"), "Save", **{"side-0": "1", "reason": "pie"})
    assert late.send(whole_hand("Dee 4")).status_code == 200
    assert [outcome.title for outcome in site.played(slug).outcomes] == [
        "Bob 2",
        "Cal 2",
        "Adjusted",
        "Dee 4",
    ]


def test_a_save_whose_hand_before_was_undone_asks_first(ann, bob, sheet):
    ann.send(ANN_3)
    bob.look()
    ann.send(to="undo")
    question = bob.send(BOB_2)
    assert question.status_code == 409 and sheet() == []
    press(bob.phone, question, "Add it")
    assert sheet() == ["Bob 2"]


def test_a_hand_that_arrives_after_the_end_can_be_kept_unscored(site):
    slug = site.add_game(start={"Ann": 20})
    keeper = Scorekeeper(site, slug)
    keeper.send(ANN_3)
    press(keeper.phone, keeper.send(BOB_2), "Keep it, unscored")
    assert site.played(slug).state.totals == (23, 1)
    assert "Set aside" in (page := keeper.phone.read(f"/games/{slug}/sheet")) and "Bob and Dee bid 2" in page
    renege = soup_of(keeper.phone.get(f"/games/{slug}")).find("a", string="Renege")
    assert keeper.phone.get(renege["href"]).status_code == 200  # of the winning hand


def test_a_refused_save_is_shown_to_be_fixed_and_then_lands_under_its_key(site, slug, ann):
    question = ann.send(whole_hand("Ann smudge"))
    assert question.status_code == 422 and "all six tricks" in text_of(question)
    press(ann.phone, press(ann.phone, question, "Fix it"), "Save", all_tricks="yes")
    assert ann.resend().status_code == ann.send(BOB_2).status_code == 200
    assert site.played(slug).state.totals == (5, 4)


def test_undo_does_not_take_back_what_this_phone_has_not_seen(ann, bob, sheet):
    ann.send(ANN_3)
    bob.look()
    ann.send(BOB_2)
    assert bob.send(to="undo").status_code == 422
    assert sheet() == ["Ann 3", "Bob 2"]


def test_redo_brings_hands_back_in_order_until_something_new_is_saved(ann, sheet):
    for fields, to in [(ANN_3, "save"), (BOB_2, "save"), (None, "undo"), (None, "undo"), (None, "redo")]:
        ann.send(fields, to)
    assert sheet() == ["Ann 3"]
    ann.send(whole_hand("Cal 4"))
    assert "nothing to redo" in text_of(ann.send(to="redo"))


def test_the_auction_is_kept_with_the_result_and_offers_only_legal_calls(site, slug, ann):
    page = ann.send({"auction": "pass pass pass", "dealer": 3})
    assert 'aria-label="Dee bids 2"' in page.text and 'aria-label="Dee passes"' not in page.text
    ann.send({"auction": "pass pass pass 2", "dealer": 3})
    ann.send(whole_hand("Dee 2"))
    assert site.played(slug).outcomes[0].why.startswith("Dee dealt and was stuck")


def test_phones_racing_with_different_hands_land_exactly_one(site, slug, sheet):
    hands = [whole_hand(f"{name} {number}") for name in ("Ann", "Bob", "Cal", "Dee") for number in (2, 3)]
    keepers, statuses, gun = [Scorekeeper(site, slug) for _ in hands], [], threading.Barrier(len(hands))

    def race(keeper, fields):
        gun.wait()
        statuses.append(keeper.send(fields).status_code)

    threads = [threading.Thread(target=race, args=pair) for pair in zip(keepers, hands, strict=True)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(statuses) == [200] + [409] * 7
    assert len(sheet()) == 1


def test_the_preview_states_the_outcome_and_stores_nothing(site, sheet, ann):
    answer = ann.phone.get(f"{ann.url}/preview", query_string=whole_hand("Ann 4", low=1)).json
    assert answer["label"] == "set, −4 to 1" and "Bob & Dee took Low" in answer["detail"]
    assert sheet() == []


def test_a_save_that_comes_out_as_previewed_is_only_confirmed(ann, bob):
    screen = ann.phone.get(f"{ann.url}/preview", query_string=ANN_3).json["screen"]
    showing = {"showing": re.search(r'data-basis="(\w+)"', screen)[1]}
    assert "data-confirmed" in ann.send(ANN_3 | showing).text
    ann.send(BOB_2)
    assert "Bob and Dee bid 2" in text_of(bob.send(ANN_3 | showing))


def test_an_unchanged_table_is_a_304(ann):
    etag = {"If-None-Match": ann.phone.get(ann.url).headers["ETag"]}
    assert ann.phone.get(ann.url, headers=etag).status_code == 304
    ann.send(bid("Ann 3"))
    assert ann.phone.get(ann.url, headers=etag).status_code == 200


def test_the_history_says_what_changed_and_from_which_phone(ann, bob):
    ann.send(ANN_3)
    bob.look()
    bob.send(to="undo")
    undone, made = bob.phone.read(f"{ann.url}/history").split("Undid: ")[1].split("(this phone)")
    assert "Ann and Cal bid 3" in undone and "Ann and Cal bid 3" in made


def test_a_screen_is_an_undos_own_only_until_another_phone_changes_the_game(site):
    keeper = Scorekeeper(site, site.add_game())
    keeper.send(bid("Ann 3"))
    assert soup_of(keeper.send(to="undo")).select("#app[data-own]")
    assert soup_of(keeper.resend()).select("#app[data-own]")
    Scorekeeper(site, keeper.slug).send(bid("Bob 2"))
    assert soup_of(keeper.resend()).select("#app:not([data-own])")
