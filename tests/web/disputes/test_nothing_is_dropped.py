"""What was entered is kept, or asked about. It is never dropped or read another way."""

import json

import pytest

from referee.import_export.game_file import read_game
from tests.support.notation import NAMES, SMUDGE_BY_ANN, counts, hand, last, refusal, winners
from tests.support.scriptless import CARDS, TRICKS, Page
from tests.support.site import soup_of, text_of
from tests.support.table import Scorekeeper, bid, press

CUTTHROAT = {"rules": "cutthroat", "players": NAMES[:3]}
RACE = CUTTHROAT | {"start": {"Bob": 6, "Cal": 5}}
FIVE = {"rules": "call-partner", "players": NAMES[:5]}
RENEGED = "AH 2C 3H 4H KH 5H renege-1"


@pytest.fixture
def visit(site):
    phone = site.phone()
    return lambda url: Page(phone, url)


def correction(visit, slug):
    return visit(f"/games/{slug}/sheet").follow("Correct it")


def by_count(said, ours, **more):
    return bid(said) | {"by": "count", "ours": ours} | more


def test_two_who_count_out_together_by_count_are_asked_for_the_points(site):
    slug = site.add_game(**RACE)
    keeper = Scorekeeper(site, slug)
    question = keeper.send(by_count("Ann 2", 0, **{"count-1": 1, "count-2": 3}))
    assert question.status_code == 422
    assert "Bob and Cal reach 7 in this hand" in text_of(question)
    fixing = press(keeper.phone, question, "Fix it")
    assert not soup_of(fixing).select("#deal .points[hidden], [name^=p-][checked]")
    press(keeper.phone, fixing, "Save", **{"p-high": 1, "p-low": 2, "p-jack": 2, "p-game": 2})
    state = site.played(slug).state
    assert (state.totals, state.winners) == ((-2, 7, 8), (1,))


def test_a_called_partner_and_a_defender_who_count_out_together_are_asked_too(site):
    slug = site.add_game(**FIVE, start={"Bob": 38, "Cal": 41})
    assert "Enter it by points" in text_of(Scorekeeper(site, slug).send(by_count("Ann 5", 7, partner=1)))


@pytest.mark.parametrize(
    ("table", "fields", "winner"),
    [
        (RACE, by_count("Ann 2", 0, rest=2), 2),
        (
            RACE | {"start": {"Ann": 5, "Bob": 6, "Cal": 6}},
            by_count("Ann 2", 2, **{"count-1": 1, "rest": 2}),
            0,
        ),
        (FIVE | {"start": {"Cal": 40, "Dee": 41}}, by_count("Ann 5", 7, partner=1), 3),
    ],
)
def test_counts_are_enough_where_the_order_of_the_points_cannot_matter(site, table, fields, winner):
    slug = site.add_game(**table)
    Scorekeeper(site, slug).send(fields)
    assert site.played(slug).state.winners == (winner,)


def test_a_stored_hand_by_count_keeps_its_winner():
    assert winners(counts("Ann 2", Bob=1, Cal=3), preset="cutthroat", seats=3, start=(0, 6, 5)) == "Cal"


def test_a_correction_or_a_check_that_makes_two_count_out_asks_for_the_points(site, visit):
    slug = site.add_game(counts("Ann 2", Ann=1, Cal=3), **RACE)
    page = correction(visit, slug).press("Save", **{"ours": 0, "count-1": 1})
    assert "Enter it by points" in page.text
    page = visit(f"/checks/game?game={slug}").tap("pile-1 TS had-0")
    assert "Enter it by points" in page.text
    assert "The sheet says" in page.follow("Change the hand on the sheet").text


def test_a_partner_who_is_made_the_pitcher_needs_a_new_partner(site, visit):
    slug = site.add_game(hand("Ann 5", taken={"Ann": 7, "Cal": 3}, partner="Bob"), **FIVE)
    page = correction(visit, slug).press("Save", bidder=1)
    assert "Say who Bob's partner was" in page.text
    page.press("Save", partner=0)
    assert site.played(slug).state.totals == (7, 7, 3, 3, 3)


def test_the_partner_is_asked_for_before_what_the_side_took(site):
    keeper = Scorekeeper(site, site.add_game(hand("Ann 5"), **FIVE))
    assert "Say who Ann's partner was" in text_of(keeper.send(by_count("Ann 5", "")))
    assert "Tap how many Ann and Bob took." in text_of(keeper.send(by_count("Ann 5", "", partner=1)))


def test_the_cards_and_a_renege_do_not_take_the_pitcher_for_the_partner(site, visit):
    slug = site.add_game(hand("Ann 5"), **FIVE)
    for page in ("cards?taps=trump-H.AH.stop.partner-0", "renege?taps=who-1.partner-0"):
        assert "not one of the choices" in visit(f"/games/{slug}/{page}").text


def test_points_left_to_the_one_who_is_made_the_pitcher_are_asked_about(site, visit):
    slug = site.add_game(counts("Ann 2", Ann=2, Bob=1, Cal=1), rules="cutthroat")
    assert "Tap who took the other 1." in text_of(Scorekeeper(site, slug).send(by_count("Bob 2", 3, rest=1)))
    page = correction(visit, slug).press("Save", bidder=1)
    assert "Tap who took the other 1." in page.text
    page.press("Save", **{"count-0": 1})
    assert site.played(slug).state.totals == (1, 2, 1, 0)


def test_a_count_must_agree_with_the_points_that_a_check_settled(site):
    slug = site.add_game()
    checked = {"checked-game": "yes", "p-game": 1}
    refused = Scorekeeper(site, slug).send(by_count("Ann 4", 4, **checked))
    assert "Game went to Bob and Dee. That count does not fit." in text_of(refused)
    Scorekeeper(site, slug).send(by_count("Ann 2", 2, **checked | {"p-game": "none"}))
    assert site.played(slug).state.totals == (2, 1)


def test_another_player_takes_the_place_of_the_one_who_reneged_unless_both_did(site, visit):
    slug = site.add_game(hand("Ann 3", revoke="Bob"))
    visit(f"/games/{slug}/renege").tap("who-2").press("Throw it in")
    assert site.played(slug).state.totals == (-3, 0)
    visit(f"/games/{slug}/renege").tap("who-1 also-yes").press("Throw it in")
    assert site.played(slug).state.totals == (-3, -3)


def test_a_hand_thrown_in_for_no_renege_is_in_play_again(site, visit):
    slug = site.add_game(hand("Ann 3", revoke="Bob"))
    visit(f"/games/{slug}/renege").tap("who-nobody").press("Correct it")
    played = site.played(slug)
    assert (played.state.totals, played.pending.title) == ((0, 0), "Ann 3")


def test_an_earlier_hand_thrown_in_for_no_renege_leads_to_its_correction(site, visit):
    slug = site.add_game(hand("Ann 3", revoke="Bob"), hand("Bob 2"))
    page = visit(f"/games/{slug}/renege").follow("Was it hand 1").tap("who-nobody")
    page.follow("Change the hand on the sheet").press("It was a misdeal")
    assert site.played(slug).state.totals == (0, 0)


@pytest.mark.parametrize(
    ("rules", "said", "taps", "totals"),
    [
        ("partnership", "Ann 3", RENEGED, (0, -3)),
        ("ten-point", "Ann 5", "trump-H AH out 3H 4H KH recall-1 5H renege-1", (0, -5)),
    ],
)
def test_a_hand_thrown_in_from_the_cards_keeps_them(site, visit, rules, said, taps, totals):
    slug = site.add_game(hand(said), rules=rules)
    visit(f"/games/{slug}/cards").tap(f"{taps} throw").press("Save")
    assert site.played(slug).state.totals == totals
    page = visit(f"/games/{slug}/sheet").follow("See the cards")
    assert "then played 5♥ in trick 2" in page.text
    assert "That is what the sheet says" in page.follow("Change a card").tap("resume").text
    exported = json.loads(page.phone.get(visit(f"/games/{slug}/sheet").find("a", "Download")["href"]).data)
    assert exported["hands"][0]["unscored_tricks"][-1] == "KH 5H"
    assert read_game(exported).replay.checked().state.totals == totals


def test_a_hand_thrown_in_at_a_renege_keeps_the_cards_entered_so_far(site, visit):
    slug = site.add_game(hand("Ann 3"))
    visit(f"/games/{slug}/cards").tap("AH 2C")
    visit(f"/games/{slug}/renege").tap("who-1").press("Throw it in")
    assert site.played(slug).game.entries[0].unscored_tricks == (("AH", "2C"),)


def test_cards_outlive_a_renege_and_a_correction_on_the_sheet(site, visit):
    slug = site.add_game(hand("Cal 2", tricks=TRICKS))
    cards = site.played(slug).game.entries[0].tricks
    visit(f"/games/{slug}/renege").tap("who-1").press("Throw it in")
    correction(visit, slug).press("Save", by="count", ours=3)
    played = site.played(slug)
    assert (played.state.totals, played.game.entries[0].unscored_tricks) == ((3, -2), cards)


def test_unscored_tricks_are_real_cards_and_score_nothing():
    assert not last(hand("Cal 2", unscored_tricks=TRICKS)).finished
    assert "already been played" in refusal(hand("Cal 2", unscored_tricks=["AS AS"], revoke="Bob")).message
    assert "Give the cards once" in refusal(hand("Cal 2", tricks=TRICKS, unscored_tricks=TRICKS)).message


def test_a_smudge_by_cards_is_made_again_when_its_point_is_moved_back(site, visit):
    slug = site.add_game(hand("Ann smudge", tricks=SMUDGE_BY_ANN))
    visit(f"/checks/game?game={slug}").tap("pile-1 TS").press("Correct it")
    assert site.played(slug).state.totals == (-5, 1)
    assert "do not score the hand" in visit(f"/games/{slug}/sheet").follow("See the cards").text
    visit(f"/checks/game?game={slug}").tap("TS").press("Correct it")
    played = site.played(slug)
    assert (played.state.totals, len(played.game.entries[0].tricks)) == ((5, 0), 6)


@pytest.mark.parametrize(("answer", "total"), [("yes", 5), ("no", -5)])
def test_a_smudge_without_cards_that_regains_its_point_asks_about_the_tricks(site, visit, answer, total):
    slug = site.add_game(hand("Ann smudge", "Ann Ann Ann Ann", all_tricks=True))
    visit(f"/checks/game?game={slug}").tap("pile-1 TS").press("Correct it")
    page = visit(f"/checks/game?game={slug}").tap("TS")
    assert "Correct it" not in page.text
    page.tap(f"swept-{answer}").press("Correct it")
    assert site.played(slug).state.totals == (total, 0)


def test_a_trick_names_no_winner_until_it_knows_who_is_out_of_trumps(site, visit):
    slug = site.add_game(hand("Ann 5", trump="S"), rules="ten-point")
    page = visit(f"/checks/trick?game={slug}").tap("leader-0 4S 9S JC")
    assert "The 3rd card wins so far." in page.text
    assert "Dee wins." in page.tap("out2-yes").text
    assert "more cards than there are players with trumps" in page.tap("AS").text
    assert "Dee wins. A♠" in page.tap("out2-").text


def test_a_trick_knows_from_the_cards_who_is_out_of_trumps(site, visit):
    slug = site.add_game(hand("Ann 5", trump="S"), rules="ten-point")
    visit(f"/games/{slug}/cards").tap("AS 2S out 5S")
    assert "Dee wins." in visit(f"/checks/trick?game={slug}").tap("leader-0 4S 9S JC").text


def test_a_changed_bid_keeps_trump_and_can_be_left_as_it_was(site, visit):
    slug = site.add_game(hand("Ann 3", trump="H"))
    page = visit(f"/games/{slug}").follow("Change bid")
    assert not page.find("a", "Keep").has_attr("hidden")
    press(page.phone, page.response, "Bob bids 4")
    pending = site.played(slug).pending
    assert (pending.title, pending.trump) == ("Bob 4", "H")


def test_half_a_hand_survives_changing_the_cards_of_another(site, visit):
    slug = site.add_game(hand("Cal 2", tricks=TRICKS), hand("Ann 2"))
    visit(f"/games/{slug}/cards").tap("AS 2S")
    visit(f"/games/{slug}/sheet").follow("See the cards").follow("Change a card").tap("change-13 2D")
    assert "Cal plays" in visit(f"/games/{slug}/cards").text
    assert "2♦" in visit(f"/games/{slug}/sheet").follow("See the cards").follow("Change a card").text


def test_only_looking_at_cards_pushes_out_no_half_entered_hand(site, visit):
    slug = site.add_game(hand("Ann 2"))
    visit(f"/games/{slug}/cards").tap("AS 2S")
    for _ in range(6):
        other = site.add_game(hand("Cal 2", tricks=TRICKS))
        visit(f"/games/{other}/sheet").follow("See the cards").follow("Change a card").tap("resume")
    assert "Cal plays" in visit(f"/games/{slug}/cards").text


def test_an_older_page_of_cards_takes_none_back(site, visit):
    slug = site.add_game(hand("Cal 2"))
    page = visit(f"/games/{slug}/cards").tap("9D 4D")
    older = page.response.request.full_path
    page.tap(" ".join(CARDS.split()[2:10]))
    assert "Trick 3" in visit(older).text
    assert "Trick 3" in visit(f"/games/{slug}/cards").text


def test_taps_that_are_sent_twice_count_once_and_lose_none_behind_them(site, visit):
    slug = site.add_game(hand("Cal 2"))
    visit(f"/games/{slug}/cards?taps=9D.4D&tap=KD")
    assert "Ann plays" in visit(f"/games/{slug}/cards?taps=9D.4D&tap=KD&tap=back").text
    assert "Ann plays" in visit(f"/games/{slug}/cards").text
