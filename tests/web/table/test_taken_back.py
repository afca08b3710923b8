"""Each save carries the whole deal so far, so a stale one could bring back what another phone took out."""

import pytest
from sqlalchemy import update

from referee.store.db import db
from referee.store.models import Change
from tests.support.notation import NAMES
from tests.support.site import soup_of, text_of
from tests.support.table import Scorekeeper, bid, press, put_right, titles, whole_hand, won

PITTY_PAT = {"players": NAMES[:3], "rules": {"preset": "pitty-pat"}}
POINTS = {"by": "points", "p-high": 0, "p-low": 0, "p-jack": "none", "p-game": 1}
FOLLOWING = {"dealer": 2, "face_up": "Q"}


def two_turns_in(site):
    behind = Scorekeeper(site, site.add_game(**PITTY_PAT))
    for turns in ("9-no", "9-no 8-no"):
        behind.send(FOLLOWING | {"turns": turns})
    behind.look()
    return behind


def undo_on_another_phone(site, slug):
    assert Scorekeeper(site, slug).send(to="undo").status_code == 200


@pytest.mark.parametrize(("answer", "turns"), [("Leave it out", 1), ("Use this phone's", 3)])
def test_a_turn_that_another_phone_undid_comes_back_only_by_choice(site, answer, turns):
    behind = two_turns_in(site)
    undo_on_another_phone(site, behind.slug)
    question = behind.send(FOLLOWING | {"turns": "9-no 8-no 7-no"})
    assert "Keep the change" not in text_of(question)  # the new turn would become another player's
    press(behind.phone, question, answer)
    assert len(site.played(behind.slug).pending.entry.turns) == turns


def test_a_turn_that_was_undone_and_redone_raises_no_question(site):
    behind = two_turns_in(site)
    undo_on_another_phone(site, behind.slug)
    Scorekeeper(site, behind.slug).send(to="redo")
    assert behind.send(FOLLOWING | {"turns": "9-no 8-no 7-no"}).status_code == 200
    assert len(site.played(behind.slug).pending.entry.turns) == 3


@pytest.mark.parametrize("begun", [True, False])
def test_a_turn_does_not_take_back_another_phones_correction_of_the_dealer(site, begun):
    behind = two_turns_in(site) if begun else Scorekeeper(site, site.add_game(**PITTY_PAT))
    put_right(site, behind.slug, "dealer", "Bob")
    question = behind.send(FOLLOWING | {"turns": "9-no 8-no 7-no" if begun else ""})
    assert "Bob" in soup_of(question).select_one("[role=alert]").text
    press(behind.phone, question, "Keep the change")
    played = site.played(behind.slug)
    assert (played.now.dealer, played.pending.entry.face_up) == (1, "Q")
    assert len(played.pending.entry.turns) == 3 * begun


def test_a_dealer_whose_correction_was_undone_does_not_come_back_unasked(site):
    behind = Scorekeeper(site, site.add_game(**PITTY_PAT))
    put_right(site, behind.slug, "dealer", "Bob")
    behind.look()
    undo_on_another_phone(site, behind.slug)
    assert behind.send(FOLLOWING | {"dealer": 1}).status_code == 409
    assert site.played(behind.slug).now.dealer == 2


def test_a_hand_that_names_no_dealer_takes_the_corrected_one(site):
    behind = Scorekeeper(site, site.add_game())
    behind.send(bid("Ann 3"))
    put_right(site, behind.slug, "dealer", "Bob")
    assert behind.send(whole_hand("Ann 3")).status_code == 200
    assert site.played(behind.slug).outcomes[0].before.dealer == 1


def test_a_turn_up_that_another_phone_undid_is_not_scored_unasked(site):
    behind = Scorekeeper(site, site.add_game(rules="all-fours"))
    behind.send({"turn": "J"})
    behind.look()
    undo_on_another_phone(site, behind.slug)
    question = behind.send({"turned": "J", "beg": "gift"})
    assert "first. Undid:" in text_of(question) and titles(site, behind.slug) == []


@pytest.mark.parametrize(("answer", "gift"), [("Keep the change", False), ("Use this phone's", True)])
def test_a_hand_can_be_kept_without_the_gift_that_was_undone(site, answer, gift):
    behind = Scorekeeper(site, site.add_game(rules="all-fours"))
    behind.send({"turn": "J"})
    behind.send({"turned": "J", "answer": "gift"})
    undo_on_another_phone(site, behind.slug)
    press(behind.phone, behind.send({"turned": "J", "beg": "gift"} | POINTS), answer)
    (hand,) = site.played(behind.slug).game.entries
    assert (hand.turned, hand.gift, hand.points["game"]) == (("J",), gift, 1)


def test_two_things_undone_are_both_left_out_and_stay_out(site):
    behind = Scorekeeper(site, site.add_game(rules="all-fours"))
    behind.send({"turn": "J"})
    undo_on_another_phone(site, behind.slug)
    Scorekeeper(site, behind.slug).send({"answer": "gift"})
    undo_on_another_phone(site, behind.slug)
    press(behind.phone, behind.send({"turned": "J", "beg": "gift"} | POINTS), "Keep the change")
    (hand,) = site.played(behind.slug).game.entries
    assert (hand.turned, hand.gift) == ((), False)


def test_keeping_the_change_does_not_let_the_next_save_take_it_back(site):
    behind = Scorekeeper(site, site.add_game(rules="all-fours"))
    behind.send({"turn": "J"})
    undo_on_another_phone(site, behind.slug)
    press(behind.phone, behind.send({"turned": "J", "answer": "gift"}), "Keep the change")
    assert behind.send({"turned": "J", "beg": "gift"} | POINTS).status_code == 409


@pytest.mark.parametrize("redealt", [False, True])
def test_no_answer_moves_a_call_to_another_player(site, redealt):
    behind = Scorekeeper(site, site.add_game())
    for auction in ("pass", "pass 2"):
        behind.send({"dealer": 3, "auction": auction})
    if redealt:
        put_right(site, behind.slug, "dealer", "Bob")
    else:
        undo_on_another_phone(site, behind.slug)
    question = behind.send({"dealer": 3, "auction": "pass 2 3"})
    assert question.status_code == 409 and "Keep the change" not in text_of(question)


def test_a_hand_whose_bid_was_undone_can_still_go_before_a_takeover(site):
    behind = Scorekeeper(site, site.add_game())
    behind.send(bid("Ann 3"))
    undo_on_another_phone(site, behind.slug)
    put_right(site, behind.slug, "takeover", seat="0", player="Eve")
    press(behind.phone, behind.send(whole_hand("Ann 3")), "Put it before")
    assert "Ann" in site.played(behind.slug).outcomes[0].title


def test_an_answer_holds_only_for_the_place_that_was_asked_about(site):
    """The wait is sent in whole seconds, so a hand tapped beside a takeover can fall on either side."""
    behind = Scorekeeper(site, site.add_game())
    behind.send(bid("Ann 3"))
    undo_on_another_phone(site, behind.slug)
    put_right(site, behind.slug, "takeover", seat="0", player="Eve")
    question = behind.send(whole_hand("Ann 3") | {"waited": 60})
    assert "Eve" not in text_of(question)
    again = press(behind.phone, question, "Use this phone's", waited=0)
    assert again.status_code == 409 and "Eve" in text_of(again)


def test_of_a_run_of_hands_only_the_one_whose_bid_was_undone_is_asked_about(site):
    behind = Scorekeeper(site, site.add_game())
    behind.send(bid("Ann 3"))
    undo_on_another_phone(site, behind.slug)
    question = behind.send(whole_hand("Ann 3"))
    assert question.status_code == 409 and titles(site, behind.slug) == []
    assert "Keep the change" not in text_of(question)  # there is no hand without its bid
    press(behind.phone, question, "Use this phone's")
    assert behind.send(whole_hand("Ann 3")).status_code == 200
    assert len(titles(site, behind.slug)) == 2


@pytest.mark.parametrize(
    ("page", "fields"),
    [("adjust", {"side-1": "1", "reason": "talk"}), ("seats", {"seat-0": "Cal", "seat-2": "Ann"})],
)
def test_a_later_correction_does_not_hide_an_undone_bid(site, page, fields):
    behind = Scorekeeper(site, site.add_game())
    behind.send(bid("Ann 3"))
    undo_on_another_phone(site, behind.slug)
    put_right(site, behind.slug, page, **fields)
    assert behind.send(whole_hand("Ann 3")).status_code == 409


def test_a_first_card_undone_back_to_a_corrected_dealer_is_asked_about(site):
    behind = Scorekeeper(site, site.add_game(**PITTY_PAT))
    put_right(site, behind.slug, "dealer", "Bob")
    behind.look()
    behind.send(FOLLOWING | {"dealer": 1})
    undo_on_another_phone(site, behind.slug)
    assert behind.send(FOLLOWING | {"dealer": 1, "turns": "9-no"}).status_code == 409


def test_a_run_of_the_cards_that_was_undone_is_asked_about(site):
    behind = Scorekeeper(site, site.add_game(rules="all-fours"))
    behind.send({"turn": "J"})
    behind.send({"turned": "J", "answer": "1"})
    undo_on_another_phone(site, behind.slug)
    assert behind.send({"turned": "J", "beg": "1", "turn": "6"}).status_code == 409


@pytest.mark.parametrize(
    ("rules", "undone", "sent"),
    [
        ("pitty-pat", FOLLOWING, won("Ann")),
        ("partnership", {"dealer": 3, "auction": "pass"}, whole_hand("Cal 3")),
        ("partnership", bid("Ann 3"), whole_hand("Ann 2")),
        ("all-fours", {"answer": "1"}, {"turn": "J"}),
    ],
)
def test_a_save_that_brings_nothing_back_raises_no_question(site, rules, undone, sent):
    slug = site.add_game(rules=rules)
    behind, other = Scorekeeper(site, slug), Scorekeeper(site, slug)
    assert other.send(undone).status_code == other.send(to="undo").status_code == 200
    assert behind.send(sent).status_code == 200 and site.played(slug).game.entries


def test_damage_to_the_history_does_not_hold_up_a_hand(site):
    behind = Scorekeeper(site, site.add_game())
    put_right(site, behind.slug, "date", date="2020-01-01")
    with site.store():
        db.session.execute(update(Change).values(patch="{x"))
    assert behind.send(whole_hand("Ann 3")).status_code == 200 and len(titles(site, behind.slug)) == 1
