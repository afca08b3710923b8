import pytest

from referee.rules.presets import make_rules
from referee.rules.tricks.points import trump_order
from tests.support.notation import SMUDGE_BY_ANN, hand, last, play, refusal, totals

NO_COUNT = ["9H 2H 3H 4H", "8H 5H 6H 7H", "9D 2D 3D 4D", "8D 5D 6D 7D", "9C 2C 3C 4C"]


def cards(*tricks, trump=None, **table):
    return last(hand(f"Ann {table.pop('bid', 2)}", tricks=list(tricks), trump=trump), **table).report()


def test_the_highest_trump_wins_and_else_the_highest_of_the_suit_led():
    assert cards("9S TS 2S 3S", "4H AD KH 5H", "AC KC 4S QC")["trick_winners"] == ["Bob", "Dee", "Bob"]


def test_a_lone_jack_is_high_low_and_jack():
    assert cards("JS 8C 7C 6C", *NO_COUNT)["points"] == {"high": 0, "low": 0, "jack": 0, "game": 0}


def test_an_undealt_jack_and_a_tie_for_game_go_to_nobody():
    outcome = last(hand("Ann 2", tricks=["9S 8C 7C 6C", *NO_COUNT]))
    assert outcome.change == (2, 0)
    assert outcome.why.endswith("The jack was not dealt. Game was tied at 0.")


def test_partners_card_points_count_together():
    tricks = ["AS 2S 3S 4S", "2H TH 3H 4H", "2D AD KD 3D", "9C 2C 3C 4C", "8C 5C 6C 7C", "9D 4D 5D 6D"]
    report = cards(*tricks)
    assert report["trick_winners"][:3] == ["Ann", "Bob", "Cal"]
    assert (report["card_points"], report["points"]["game"]) == ((11, 10), 0)


@pytest.mark.parametrize(("low", "side"), [("captor", 0), ("holder", 1)])
def test_who_gets_low(low, side):
    assert cards("AS 3S 7C 6C", *NO_COUNT, low=low)["points"]["low"] == side


def test_low_can_be_the_deuce_or_nothing():
    assert cards("AS 3S 7C 6C", *NO_COUNT, deuce_only=True)["points"]["low"] is None
    assert cards("AS 2S 7C 6C", *NO_COUNT, deuce_only=True)["points"]["low"] == 0


def test_off_cards_rank_under_their_twins_and_jokers_above_the_ten():
    assert (
        " ".join(trump_order(make_rules("eleven-point").points, "H")[:10])
        == "AH AD KH QH JH JD HJK LJK TH 9H"
    )
    assert " ".join(trump_order(make_rules("pedro").points, "C")[-6:]) == "6C 5C 5S 4C 3C 2C"


def test_the_off_jack_is_a_trump_and_not_its_printed_suit():
    assert cards("AS 2S 3S 4S", "AC JC 2C 3C", preset="smear")["trick_winners"] == ["Ann", "Bob"]
    assert cards("AS 2S 3S 4S", "AC 2H 2C 3C", "KS JC 5S 6S", preset="smear")["made"] is None
    withheld = refusal(hand("Ann 2", tricks=["AS 2H 3S 4S", "AC JC 2C 3C"]), preset="smear")
    assert (withheld.player, withheld.trick) == ("Bob", 1)


def test_a_player_void_in_the_suit_need_not_trump():
    assert cards("AS 2S 3S 4S", "AH 2D 2H 3H", "KS 5S 6S 7S")["trick_winners"] == ["Ann"] * 3


TRUMPS_IN = ["AS 2S 3S 4S", "AH 5S 2H 3H", "KH 4H 5H 6H"]
THROWS_OFF = ["AS 2S 3S 4S", "AH 2D 2H 3H", "KH 4H 5H 6H"]


@pytest.mark.parametrize(("follow", "tricks"), [("follow_or_trump", TRUMPS_IN), ("anything", THROWS_OFF)])
def test_legal_ways_not_to_follow(follow, tricks):
    assert play(hand("Ann 2", tricks=tricks), follow=follow).pending


@pytest.mark.parametrize(("follow", "tricks"), [("must_follow", TRUMPS_IN), ("follow_or_trump", THROWS_OFF)])
def test_a_renege_is_refused_until_it_is_named(follow, tricks):
    fault = refusal(hand("Ann 2", tricks=tricks), follow=follow)
    assert (fault.trick, fault.player) == (2, "Bob")
    assert refusal(hand("Ann 2", tricks=tricks, revoke="Dee"), follow=follow).player == "Bob"
    assert play(hand("Ann 2", tricks=tricks, revoke="Bob"), follow=follow).pending


def test_where_only_trumps_are_played_the_lead_passes_a_winner_who_is_out():
    report = cards("AH 4H 3H 5H", "- JH 2H -", preset="ten-point", trump="H", bid=4)
    assert (report["trick_winners"], report["change"]) == (["Ann", "Bob"], (5, 1))


def test_playing_a_trump_after_sitting_out_is_a_renege():
    fault = refusal(hand("Ann 4", trump="H", tricks=["AH - 3H 5H", "KH JH - -"]), preset="ten-point")
    assert (fault.trick, fault.player) == (1, "Bob")


def test_with_any_first_lead_no_trump_need_fall():
    report = cards(*NO_COUNT, "8C 5C 6C 7C", trump="S", first_lead="any")
    assert set(report["points"].values()) == {None}


@pytest.mark.parametrize(
    ("tricks", "more", "options", "trick", "cause"),
    [
        (["AS 2S 3S"], {}, {}, 1, "one card for each of 4 players, not 3"),
        ([""], {}, {}, 1, "not 0"),
        (["AS 2S 3S 4S 5S"], {}, {}, 1, "not 5"),
        (["AS 2S 3S 4S", "KS AS 5S 6S", "2H"], {}, {}, 2, "already been played"),
        (["AS 2S 3S 4S", "KS 1S 5S 6S"], {}, {}, 2, "In trick 2, “1S” is not a card"),
        (["AS HJK 3S 4S"], {}, {}, 1, "not in this game's pack"),
        (["AS - 3S 4S"], {}, {}, 1, "cannot sit out"),
        (["AS 2S 3S 4S"], {"trump": "H"}, {}, 1, "must lead a trump"),
        ([*SMUDGE_BY_ANN, "KC 5C 6C 7C"], {}, {}, 7, "only 6 tricks"),
        (["AS 2H 3S 4S"], {}, {"follow": "trumps_only"}, 1, "only trumps"),
        (["AS 2S 3S 4S"], {}, {"draw": True}, None, "which suit was trump"),
        (["AS 2S 3S 4S"], {}, {"first_lead": "any"}, None, "which suit was trump"),
        (["HJK 2S 3S 4S"], {}, {"points": ["high", "high_joker"]}, None, "which suit was trump"),
        (SMUDGE_BY_ANN, {"all_tricks": False}, {}, None, "took every trick"),
    ],
)
def test_impossible_cards_are_refused_at_the_first_trick_at_fault(tricks, more, options, trick, cause):
    fault = refusal(hand("Ann 2", tricks=tricks, **more), **options)
    assert fault.trick == trick
    assert cause in fault.message


def test_fewer_than_six_tricks_score_nothing_yet():
    report = cards(*SMUDGE_BY_ANN[:2])
    assert (report["change"], report["made"], report["card_points"]) == ((0, 0), None, (8, 0))


def test_cards_may_be_spelt_as_people_write_them():
    spelt = ["a♠, 3s, 2♠\ufe0f, 4S", *(trick.replace("T", "10") for trick in SMUDGE_BY_ANN[1:])]
    assert totals(hand("Ann smudge", tricks=spelt)) == [5, 0]
