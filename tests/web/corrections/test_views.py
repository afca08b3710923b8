import random

import pytest

from referee.import_export.game_file import GameFile, write_game
from referee.store import players
from referee.store.models import Role
from tests.support.notation import SMUDGE_BY_ANN, hand
from tests.support.random_games import random_game
from tests.support.site import soup_of, text_of
from tests.support.table import Scorekeeper, press, put_right, told, whole_hand

ANN_4 = hand("Ann 4", "Ann Ann Ann Ann")
ANN_2 = hand("Ann 2", "Ann Bob Bob Ann")
BOB_3 = hand("Bob 3", "Bob Ann Bob Bob")
STEAL = {"auction": [2, "pass", 3, 3], "taken": {"Ann": 1, "Bob": 3}}


@pytest.fixture
def phone(site):
    return site.phone()


def submit(phone, slug, page, label="Save", **changes):
    return press(phone, phone.get(f"/games/{slug}/{page}"), label, **changes)


@pytest.mark.parametrize("seed", range(25))
def test_saving_any_deal_unchanged_changes_nothing(site, phone, seed):
    slug = site.add_game(**write_game(GameFile(random_game(random.Random(seed)))))
    before = site.played(slug)
    deals = [n for n, line in enumerate(before.finished, 1) if line.scored][:8]
    assert deals
    for number in deals:
        assert submit(phone, slug, f"hands/{number}").status_code == 303
    assert site.played(slug).game == before.game
    assert "Nothing has changed" in phone.read(f"/games/{slug}/history")


@pytest.mark.parametrize("seed", range(8))
def test_undo_restores_every_step_and_redo_repeats_it(site, phone, seed):
    chance = random.Random(seed)
    slug = site.add_game(**write_game(GameFile(random_game(chance))))

    def now():
        played = site.played(slug)
        return played.game, played.state.names

    steps = [now()]
    for _ in range(6):
        line = chance.choice(site.played(slug).finished or [None])
        page, label, changes = chance.choice(
            [
                ("sheet", line and f"Delete {line.name}", {}),
                (line and f"hands/{line.entry.id}/insert", "It was a misdeal", {}),
                ("adjust", "Save", {"side-1": chance.randint(1, 60), "reason": "luck"}),
                ("seats", "Save", {"seat-0": f"Guest {chance.random()}"}),
            ][2 * (not site.played(slug).finished) :]
        )
        if (response := submit(phone, slug, page, label, **changes)).status_code == 200:
            press(phone, response, "Make the change")
        if now() != steps[-1]:
            steps.append(now())
    assert len(steps) > 2
    keeper = Scorekeeper(site, slug, phone)
    for to, expected in [
        *(("undo", game) for game in steps[-2::-1]),
        *(("redo", game) for game in steps[1:]),
    ]:
        keeper.send(to=to)
        assert now() == expected


def test_a_correction_flows_into_the_totals_and_lands_once(site, phone):
    slug = site.add_game(ANN_2, BOB_3)
    page = phone.get(f"/games/{slug}/hands/1")
    assert [press(phone, page, "Save", bid="3").status_code for _ in range(2)] == [303, 303]
    assert site.played(slug).state.totals == (-2, 5)


def test_ending_the_game_earlier_is_said_first_and_loses_no_hand(site, phone):
    slug = site.add_game(ANN_2, BOB_3, BOB_3, start={"Ann": 18})
    asked = submit(phone, slug, "hands/1", **{"p-low": "0"})
    assert "Ann and Cal win" in text_of(asked) and "2 later hands will be kept" in text_of(asked)
    assert not site.played(slug).over
    press(phone, asked, "Make the change")
    assert len(site.played(slug).set_aside) == 2

    asked = submit(phone, slug, "hands/1", **{"p-low": "1"})
    assert "reopens" in text_of(asked) and "2 hands that had been set aside" in text_of(asked)
    press(phone, asked, "Make the change")
    assert site.played(slug).state.totals == (22, 8)


def test_inserting_a_hand_does_not_reassign_a_later_auction(site, phone):
    slug = site.add_game(STEAL)
    asked = submit(phone, slug, "hands/1/insert", **whole_hand("Ann 2"))
    assert "Dee is on record as dealing hand 2, though the deal would now have come to Ann" in text_of(asked)
    press(phone, asked, "Make the change")
    assert [line.title for line in site.played(slug).outcomes] == ["Ann 2", "Dee 3"]


def test_a_correction_keeps_the_auction_and_cards_that_it_leaves_true(site, phone):
    slug = site.add_game(STEAL, hand("Ann smudge", tricks=SMUDGE_BY_ANN))
    submit(phone, slug, "hands/1", ours="2")
    submit(phone, slug, "hands/2", bid="4")
    steal, cards = site.played(slug).outcomes
    assert steal.contract.stolen_from == 2 and steal.change == (2, -3)
    assert cards.play and cards.change == (4, 0)


def test_a_refused_correction_keeps_what_was_entered(site, phone):
    slug = site.add_game(ANN_2)
    response = submit(phone, slug, "hands/1", **{"by": "count", "ours": "3", "count-them": "3"})
    assert response.status_code == 422 and "only 4" in text_of(response)
    assert soup_of(response).select_one("[name=ours][checked]")["value"] == "3"


def test_a_stale_page_corrects_its_own_hand_wherever_that_has_moved(site, phone):
    slug = site.add_game(ANN_2, BOB_3, ANN_4)
    page = phone.get(f"/games/{slug}/hands/2")
    Scorekeeper(site, slug).send(whole_hand("Dee 2"))
    submit(site.phone(), slug, "sheet", "Delete hand 1")
    assert press(phone, page, "Save", bid="4").status_code == 303
    assert [line.title for line in site.played(slug).outcomes] == ["Bob 4", "Ann 4", "Dee 2"]


def test_a_stale_page_is_told_if_its_hand_was_changed_or_deleted(site, phone):
    slug = site.add_game(ANN_2, BOB_3, ANN_4)
    first, second = (phone.get(f"/games/{slug}/hands/{number}") for number in (1, 2))
    submit(site.phone(), slug, "hands/1", **{"p-low": "0"})
    submit(site.phone(), slug, "sheet", "Delete hand 2")
    assert "was changed while" in told(phone, press(phone, first, "Save", bid="3"))
    assert "no longer on the sheet" in text_of(press(phone, second, "Save", bid="4"))
    assert [line.title for line in site.played(slug).outcomes] == ["Ann 2", "Ann 4"]


def test_a_correction_left_open_while_the_seats_change_is_shown_afresh(site, phone):
    slug = site.add_game(ANN_2, BOB_3)
    page = phone.get(f"/games/{slug}/hands/1")
    put_right(site, slug, "seats", **{"seat-0": "Bob", "seat-1": "Ann"})
    press(phone, phone.get(press(phone, page, "Save").location), "Save")
    assert [line.title for line in site.played(slug).outcomes] == ["Ann 2", "Bob 3"]


def test_fixing_the_dealer_keeps_the_bid_and_moves_the_rotation(site, phone):
    slug = site.add_game({"auction": [2, "pass", 3, "pass"]})
    asked = submit(phone, slug, "dealer", "Bob")
    assert "The calls entered for hand 1 will be dropped" in text_of(asked)
    press(phone, asked, "Make the change")
    Scorekeeper(site, slug).send(whole_hand("Cal 3"))
    played = site.played(slug)
    assert played.outcomes[0].before.dealer == 1 and played.state.name(played.state.dealer) == "Cal"


def test_an_adjustment_needs_a_reason_and_goes_before_the_hand_in_play(site, phone):
    slug = site.add_game(hand("Ann 3"))
    assert "Give a reason" in text_of(submit(phone, slug, "adjust", **{"side-1": "-1"}))
    submit(phone, slug, "adjust", **{"side-1": "-1", "reason": "table talk"})
    assert site.played(slug).pending.title == "Ann 3"
    assert "Bob & Dee −1 (table talk)" in phone.read(f"/games/{slug}/sheet")


def test_points_follow_the_players_when_seats_are_put_right(site, phone):
    slug = site.add_game(BOB_3, STEAL | {"dealer": "Dee"}, start={"Ann": 5})
    seats = {f"seat-{seat}": name for seat, name in enumerate(["Bob", "Ann", "Dee", "Cal"])}
    press(phone, submit(phone, slug, "seats", **seats), "Make the change")
    played = site.played(slug)
    assert played.state.label(0) == "Bob & Dee" and played.state.totals == (6, 7)
    assert [line.title for line in played.outcomes] == ["Bob 3", "Dee 3"]


def test_with_new_partners_the_pitcher_keeps_what_the_pitcher_took(site, phone):
    slug = site.add_game(BOB_3)
    press(phone, submit(phone, slug, "seats", **{"seat-1": "Cal", "seat-2": "Bob"}), "Make the change")
    assert site.played(slug).outcomes[0].why.startswith("Ann and Bob bid 3 and took High, Jack and Game")


def test_a_merged_name_cannot_take_a_second_seat(site, phone):
    slug = site.add_game(BOB_3)
    with site.store() as group:
        [annie] = players.ids_for(group, ["Annie"])
    site.phone(Role.MANAGE).post(f"/players/{annie}/merge", {"into": 1})
    assert "are one player" in text_of(submit(phone, slug, "seats", **{"seat-1": "Annie"}))


def test_a_choice_of_blanks_is_refused(site, phone):
    assert submit(phone, site.add_game(BOB_3), "hands/1", bidder=" ").status_code == 422


def test_bids_stay_with_who_made_them_and_the_result_goes_to_who_played_most(site, phone):
    slug = site.add_game(ANN_4, start={"Ann": 10})
    assert "already at the table" in text_of(submit(phone, slug, "takeover", seat="0", player="bob"))
    submit(phone, slug, "takeover", seat="0", player="Eve")
    keeper = Scorekeeper(site, slug)
    keeper.send(whole_hand("Ann 2")), keeper.send(whole_hand("Ann 2"))
    played = site.played(slug)
    assert [line.title for line in played.outcomes] == ["Ann 4", "Eve sat in", "Eve 2", "Eve 2"]
    assert played.over and played.state.names[played.credited()[0]] == "Eve"


@pytest.mark.parametrize(("away", "back"), [("Abandon", "Take it up"), ("Delete the game", "Bring it back")])
def test_a_game_put_away_takes_no_hands_and_comes_back_whole(site, phone, away, back):
    slug = site.add_game(ANN_2)
    submit(phone, slug, "sheet", away)
    assert "Ann & Cal" not in phone.read("/games") and "Ann & Cal" in phone.read("/games/put-away")
    keeper = Scorekeeper(site, slug)
    assert keeper.send(whole_hand("Bob 2")).status_code == 422
    press(phone, phone.get(f"/games/{slug}"), back)
    assert keeper.resend().status_code == 200
    assert site.played(slug).state.totals == (2, 6)


def test_after_its_night_only_a_manager_changes_a_finished_game(site, phone):
    slug = site.add_game(ANN_4, start={"Ann": 20}, date="2020-03-14")
    assert phone.get(f"/games/{slug}/hands/1").status_code == 403
    assert phone.post(f"/games/{slug}/delete").status_code == 403
    assert "only a manager" in text_of(Scorekeeper(site, slug).send(to="undo"))
    assert submit(site.phone(Role.MANAGE), slug, "hands/1", bid="3").status_code == 303
    assert phone.get(f"/games/{slug}/hands/1").status_code == 403


def test_a_game_carried_over_can_be_corrected_on_the_night_it_ends(site, phone):
    slug = site.add_game(start={"Ann": 20}, date="2020-03-14")
    Scorekeeper(site, slug).send(whole_hand("Ann 2"))
    assert submit(phone, slug, "hands/1", bid="3").status_code == 303


def test_the_date_can_be_corrected(site, phone):
    slug = site.add_game()
    assert "up to today" in text_of(submit(phone, slug, "date", date="2999-01-01"))
    submit(phone, slug, "date", date="2020-03-14")
    assert "Sat 14 Mar 2020" in phone.read(f"/games/{slug}/sheet")


def test_a_stuck_dealers_hand_outlives_the_hand_before_it(site, phone):
    slug = site.add_game(ANN_2, rules={"stuck_bid": 1})
    press(phone, phone.get(f"/games/{slug}"), "The dealer is stuck with 1")
    press(phone, phone.get(f"/games/{slug}"), "Save")
    put_right(site, slug, "sheet", "Delete hand 1")
    assert [line.title for line in site.played(slug).checked().outcomes] == ["Ann 1"]


def test_each_line_of_a_sheet_has_its_own_addresses(site):
    slug = site.add_game(*[hand("Ann 2", "Ann Bob Bob Ann")] * 3)
    sheet = soup_of(site.phone().get(f"/games/{slug}/sheet"))
    for line in (1, 2, 3):
        links = {link.text: link["href"] for link in sheet.select(f"#hand-{line} a")}
        assert links["Insert above"] == f"/games/{slug}/hands/{line}/insert"
        assert links["Count Game"] == f"/checks/game?game={slug}&hand={line}"
