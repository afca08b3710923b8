"""What a player and the secretary are told when the night does not go as drawn."""

import pytest

from referee.leagues import organising, playing, stored
from referee.refusal import Refusal
from referee.store.models import Role
from tests.support.leagues import TEAMS, League, people, turn_round
from tests.support.site import soup_of
from tests.support.stored import author
from tests.support.table import Scorekeeper, press, whole_hand


def told_to(site, league, person):
    return site.phone().read(f"{league.url}/me?me={person}")


def sit_in(league, round_number, table, person):
    league.at(round_number, table, playing.substitute, 0, person, author())


def test_a_substitute_from_a_bye_keeps_their_own_standing_and_next_table(site):
    league = League(site, people(9))
    league.play(1, lambda match: (20 + match.number, match.number))
    [resting], missing = league.progress.league.rounds[1].out, league.seats(2)[0][0]
    sit_in(league, 2, 1, f"Player {resting}")
    own, theirs = league.lines()[resting].total, league.lines()[missing].total
    said = told_to(site, league, f"Player {resting}")
    assert own != theirs and "you are at Table 1" in said and f"of 9 {own} points" in said
    assert f"Player {resting} sits in for you at Table 1" in told_to(site, league, f"Player {missing}")
    league.result(2, 1, 11, 3)
    assert league.progress.entrant_of(f"Player {resting}") == resting


def test_a_guest_who_sat_in_is_given_no_standing_and_no_next_table(site):
    league = League(site, people(8))
    sit_in(league, 1, 1, "Lil")
    league.result(1, 1, 11, 3)
    said = told_to(site, league, "Lil")
    assert "Finished" in said and "You are" not in said and "Round 2" not in said


def test_a_player_who_has_finished_hears_of_a_bye_before_their_next_table(site):
    league = League(site, people(9))
    [resting] = league.progress.league.rounds[1].out
    table = next(number for number, seats in enumerate(league.seats(1), 1) if resting in seats)
    assert "bye" not in told_to(site, league, f"Player {resting}")
    league.result(1, table, 11, 3)
    assert "Round 2 You have a bye Round 3, table" in told_to(site, league, f"Player {resting}")


def test_a_team_hears_of_this_weeks_bye_until_the_season_is_over(site):
    league = League(site, TEAMS[:3], length=1)
    resting = league.progress.players(league.progress.league.rounds[0].out).split()[0]
    assert "Week 1 You have a bye" in told_to(site, league, resting)
    league.play(1)
    assert "You have a bye" not in told_to(site, league, resting)


def test_a_top_seed_hears_of_their_bye(site):
    league = League(site, TEAMS[:4], length=1)
    league.play(1, lambda match: (20 + match.number, 0))
    league.do(organising.start_knockout, 3)
    top = league.progress.players(league.progress.league.seeds[0]).split()[0]
    assert "Semi-finals You have a bye" in told_to(site, league, top)


def test_nobody_sits_at_two_tables_at_once(site):
    league = League(site, people(8))
    other = f"Player {league.seats(1)[1][0]}"
    with pytest.raises(Refusal, match=f"{other} is at table 2, which has not finished"):
        sit_in(league, 1, 1, other)
    league.result(1, 2, 11, 3)
    sit_in(league, 1, 1, other)
    assert f"{other} (sub)" in site.phone().read(f"{league.url}/rounds/1")


def test_a_weekly_teams_player_can_sit_in_before_their_own_match(site):
    league = League(site, TEAMS)
    other = league.progress.players(league.seats(1)[1][:1]).split()[0]
    sit_in(league, 1, 1, other)
    assert f"Clockwise: {other}," in site.phone().read(f"{league.url}/rounds/1/tables/1")


def test_a_table_is_told_of_its_no_show_until_someone_sits_in(site):
    league = League(site, people(8))
    league.start(1, 2)
    missing, waiting = league.seats(1)[0][:2]
    league.do(organising.mark_away, missing, True)
    assert f"Player {missing} is away" in site.phone().read(f"{league.url}/rounds/1")
    assert f"Player {missing} cannot be here" in told_to(site, league, f"Player {waiting}")
    sit_in(league, 1, 1, "Lil")
    assert "away" not in site.phone().read(f"{league.url}/rounds/1")


def test_a_tap_on_a_table_that_has_since_finished_leads_back_to_the_league(site):
    league, phone = League(site, TEAMS), site.phone()
    stale = phone.get(f"{league.url}/rounds/1/tables/1")
    league.result(1, 1, 11, 3)
    back = soup_of(press(phone, stale, "Keep score")).select_one("a.primary")
    assert (back.text, back["href"]) == ("Back to Tuesday League", league.url)


def test_ties_are_not_put_to_the_manager_in_the_middle_of_a_round(site):
    league, manager = League(site, people(8)), site.phone(Role.MANAGE)
    league.result(1, 1, 11, 3)
    assert "Decide a tie" not in manager.read(f"{league.url}/manage")
    league.play(1)
    assert "Decide a tie" in manager.read(f"{league.url}/manage")


def test_a_sheet_says_when_its_champion_has_been_overtaken_by_a_correction(site):
    league, phone = League(site, TEAMS[:4]), site.phone()
    slug = league.result(1, 1, 11, 3)
    league.do(organising.finish)
    sheet = phone.read(f"{league.url}/sheet")
    assert "After week 1 of 3" in sheet and "corrected" not in sheet
    turn_round(site, slug)
    assert "A result has been corrected since" in phone.read(f"{league.url}/sheet")


def test_a_table_is_run_without_reading_the_games_of_earlier_weeks(site, monkeypatch):
    league, manager = League(site, TEAMS[:4]), site.phone(Role.MANAGE)
    league.play(1)
    league.play(2)
    earlier = {game.uid for match in league.progress.round(1) for game in match.games}
    read, played = set(), stored._played
    monkeypatch.setattr(stored, "_played", lambda *asked: read.update(asked[-1]) or played(*asked))
    table = f"{league.url}/rounds/3/tables/1"
    assert press(manager, manager.get(table), "Keep score").status_code < 400
    assert "Playing hand 1" in manager.read(f"{league.url}/rounds/3")
    assert read and read.isdisjoint(earlier)
    manager.read(league.url)
    assert read > earlier


@pytest.mark.parametrize(
    ("settings", "knockout", "warned"),
    [
        ({"length": 1}, True, True),
        ({"length": 2}, False, False),
        ({"length": 2, "draw": "ladder"}, False, True),
        ({"length": 1, "draw": "ladder"}, False, False),
    ],
)
def test_a_correction_says_when_it_could_change_who_plays_whom(site, settings, knockout, warned):
    league, phone = League(site, TEAMS[:4], **settings), site.phone(Role.MANAGE)
    slug = league.start(1, 1)
    keeper = Scorekeeper(site, slug, phone)
    while not site.played(slug).over:
        keeper.send(whole_hand("Ann 2"))
    league.play(1)
    if knockout:
        league.do(organising.start_knockout, 4)
    asked = press(phone, phone.get(f"/games/{slug}/sheet"), "Delete hand 1")
    assert "the game reopens" in asked.text and ("next pairings" in asked.text) == warned
