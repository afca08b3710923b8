"""The table, as results come in and are put right."""

import datetime
import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from referee.leagues import organising, playing
from referee.leagues.entry_list import read_list
from referee.rules.game import Result
from referee.store import games, merges, players
from referee.store.db import db
from tests.support.leagues import TEAMS, League, people
from tests.support.notation import hand
from tests.support.servers import referee
from tests.support.site import soup_of
from tests.support.stored import author, change
from tests.support.table import Scorekeeper, whole_hand


def correct(site, slug, deleted=None, **changed):
    with site.store():
        game = games.find(slug)
        change(game, replace(game.played.game, **changed), deleted=deleted)


def score(league, results):
    """{(entrant, entrant): (total, total)}, whichever round and seats they were drawn in."""
    for match in league.progress.matches:
        seats = match.table.seats
        if totals := results.get(seats) or results.get(seats[::-1], ())[::-1]:
            league.result(match.round, match.number, *totals)


def order(league):
    return [(line.rank, line.entrant) for line in league.progress.standings]


def test_a_line_has_this_week_the_total_points_back_and_the_high_game(site):
    league = League(site, TEAMS[:2], games=2, length=3)
    for week, totals in [(1, (21, -4)), (1, (18, 18)), (2, (15, 22)), (2, (21, 20))]:
        league.result(week, 1, *totals)
    shown = [
        (x.rank, x.week, x.total, x.back, x.high, x.won, x.drawn, x.lost) for x in league.progress.standings
    ]
    assert shown == [(1, 36, 75, 0, 21, 2, 1, 1), (2, 42, 56, 19, 22, 1, 1, 2)]
    assert [(line.week, line.total) for line in league.progress.standings_after(1)] == [(39, 39), (14, 14)]


@pytest.mark.parametrize(("rank_by", "first"), [("total", 1), ("average", 2), ("wins", 0)])
def test_it_ranks_by_what_was_chosen(site, rank_by, first):
    league = League(site, TEAMS[:4], rank_by=rank_by, bye=0)
    score(league, {(0, 1): (21, 20), (0, 3): (21, 0), (1, 2): (15, 30), (1, 3): (21, 5)})
    assert order(league)[0] == (1, first)


def test_a_bye_is_worth_ones_average_till_then_and_does_not_move_later(site):
    league = League(site, TEAMS[:3], games=2)
    [first_out], [second_out] = (each.out for each in league.progress.league.rounds[:2])
    assert league.totals() == {}
    league.play(1, lambda match: (21, 10))
    line = league.lines()[first_out]
    assert (line.week, line.mark, line.won, line.played) == (
        31,
        "bye",
        2,
        0,
    )  # the room's, with none of its own
    before = league.totals()
    league.play(2, lambda match: (30, 5))
    assert league.totals()[second_out] == 2 * before[second_out]
    after = league.totals()
    league.play(3, lambda match: (21, 1))
    assert {line.entrant: line.total - line.week for line in league.progress.standings} == after


def test_a_forfeit_credits_only_the_games_not_played(site):
    league = League(site, TEAMS[:2], games=3, walkover=15)
    league.result(1, 1, 21, 12)
    league.at(1, 1, organising.rule_on, [0])
    lines = league.lines()
    assert (lines[0].total, lines[0].lost, lines[0].average, lines[0].mark) == (21, 2, 7, "forfeit")
    assert (lines[1].total, lines[1].won, lines[1].average) == (42, 2, 12)
    league.at(1, 1, organising.rule_on)
    assert league.totals() == {0: 21, 1: 12}


def test_a_forfeit_known_ahead_and_its_weeks_bye_wait_for_that_week(site):
    league = League(site, TEAMS[:3], bye=1, walkover=100)
    league.at(3, 1, organising.rule_on, league.seats(3)[0][:1])
    league.result(1, 1, 21, 9)
    assert sum(league.totals().values()) == 31
    league.result(2, 1, 21, 9)
    assert sum(league.totals().values()) == 163 and league.progress.over


def test_a_tie_goes_to_head_to_head_then_share_of_points_then_the_manager(site):
    league = League(site, TEAMS[:4])
    score(league, {(0, 1): (10, 21), (0, 2): (21, 0), (1, 3): (10, 22)})
    assert order(league)[:2] == [(1, 1), (2, 0)] and league.lines()[1].ahead_on == "head to head"

    league = League(site, TEAMS[:4])
    score(league, {(0, 3): (21, 15), (1, 2): (21, -3)})
    assert order(league)[:2] == [(1, 1), (2, 0)] and league.lines()[1].ahead_on == "share of points"

    league = League(site, TEAMS[:4])
    score(league, {(0, 3): (21, 15), (1, 2): (21, 15)})
    assert order(league) == [(1, 0), (1, 1), (3, 2), (3, 3)]
    league.do(organising.put_ahead, 1)
    assert order(league) == [(1, 1), (2, 0), (3, 2), (3, 3)]


def test_a_substitutes_points_go_to_the_team_and_their_figures_stay_theirs(site):
    league = League(site, TEAMS[:2], games=2)
    league.result(1, 1, 21, 3)
    for seat, name in [(0, "Lil"), (2, "Max")]:
        league.at(1, 1, playing.substitute, seat, name, author())
    league.result(1, 1, 22, 4)
    assert league.totals() == {0: 43, 1: 7} and len(league.lines()) == 2
    played = {line["player"]: line["played"] for line in json.loads(referee("standings", "--json"))}
    assert played == {"Ed": 1, "Fran": 1, "Lil": 1, "Max": 1, "Otto": 2, "Peg": 2}


def test_whoever_takes_over_a_seat_plays_for_its_owner(site):
    league = League(site, people(5), {"preset": "partnership", "target": 4}, bye=1)
    [seats], [resting] = league.seats(1), league.progress.league.rounds[0].out
    slug = league.start(1, 1)
    Scorekeeper(site, slug).send(whole_hand("Bob 2", low=0))
    league.at(1, 1, playing.substitute, 0, f"Player {resting}", author())
    keeper = Scorekeeper(site, slug)
    keeper.send(whole_hand("Ann 2", low=1, jack=1))
    Scorekeeper(site, slug, keeper.phone).send(whole_hand("Ann 2"))
    assert site.played(slug).state.totals == (7, 5)
    assert league.totals() == {seats[0]: 7, seats[2]: 7, seats[1]: 5, seats[3]: 5, resting: 1}


def test_the_table_follows_a_game_that_is_corrected_deleted_or_brought_back(site):
    league = League(site, TEAMS[:2])
    slug = league.result(1, 1, 21, 9)
    correct(site, slug, result=Result((1,), (9, 21)))
    assert league.totals() == {0: 9, 1: 21}
    correct(site, slug, deleted=True)
    assert league.totals() == {} and not league.progress.match(1, 1).begun
    correct(site, slug, deleted=False)
    assert league.totals() == {0: 9, 1: 21}
    correct(site, slug, deleted=True)
    league.result(1, 1, 21, 5)
    correct(site, slug, deleted=False)
    assert league.totals() == {0: 21, 1: 5}  # its place has been taken


def test_a_reopened_game_stops_counting_until_it_ends_again(site):
    league = League(site, TEAMS[:2], {"preset": "partnership", "target": 4})
    keeper = Scorekeeper(site, slug := league.start(1, 1))
    keeper.send(whole_hand("Ann 2"))
    assert league.totals() == {0: 4} and league.progress.over
    keeper.send(to="undo")
    assert league.totals() == {} and league.progress.match(1, 1).live.slug == slug


def test_totals_follow_people_who_changed_seats_or_tables(site):
    league = League(site, people(8))
    (a, b, c, d), (e, f, g, h) = league.seats(1)
    one, two = league.result(1, 1, 21, 9), league.result(1, 2, 22, 5)
    ids = [entrant.players[0] for entrant in league.progress.league.entrants]
    correct(site, one, players=tuple(ids[each] for each in (a, c, b, d)))
    assert league.totals() == {a: 21, b: 21, c: 9, d: 9, e: 22, g: 22, f: 5, h: 5}
    correct(site, one, players=tuple(ids[each] for each in (f, c, b, d)))
    correct(site, two, players=tuple(ids[each] for each in (e, a, g, h)))
    assert league.totals() == {f: 21, b: 21, c: 9, d: 9, e: 22, g: 22, a: 5, h: 5}


def test_teams_that_sat_the_other_way_round_keep_their_own_totals(site):
    league = League(site, TEAMS[:2])
    slug = league.result(1, 1, 21, 9)
    with site.store() as group:
        seats = tuple(players.ids_for(group, ["Otto", "Ed", "Stranger", "Fran"]))
    correct(site, slug, players=seats)
    assert league.totals() == {1: 21, 0: 9}


def test_a_refused_form_can_read_a_game_that_has_gained_a_player_since_it_let_go_of_the_lock(site):
    league = League(site, TEAMS[:2])
    slug = league.result(1, 1, 21, 9)
    with league.open() as refused:
        progress = refused.progress
        db.session.rollback()
        with site.store() as group:
            seats = tuple(players.ids_for(group, ["Otto", "Ed", "Stranger", "Fran"]))
        correct(site, slug, players=seats)
        assert {line.entrant: line.total for line in progress.standings} == {1: 21, 0: 9}


def test_a_team_keeps_its_results_through_new_players_and_a_merge(site):
    league = League(site, TEAMS[:2], length=2)
    league.result(1, 1, 21, 9)
    league.do(organising.relist, 0, read_list("Kings: Lil & Max")[0])
    site.add_game(hand("Ann 2"), players=["Ann", "Bob", "Cal", "Margaret"])
    with site.store() as group:
        merges.merge(group, players.called(group, "Peg"), players.called(group, "Margaret"))
    league.result(2, 1, 22, 10)
    assert league.totals() == {0: 43, 1: 19} and league.progress.players((1,)) == "Otto & Margaret"


def test_at_a_solo_table_only_those_level_at_the_top_draw(site):
    league = League(site, people(3), "cutthroat", rank_by="average")
    league.result(1, 1, 5, 5, 2)
    assert [(x.drawn, x.lost, x.back) for x in league.progress.standings] == [
        (1, 0, 0),
        (1, 0, 0),
        (0, 1, Fraction(3)),
    ]


@pytest.mark.parametrize("rank_by", ["total", "average", "wins"])
def test_the_command_ranks_as_the_page_does(site, rank_by):
    league = League(site, TEAMS, rank_by=rank_by)
    for week in (1, 2):
        league.play(week)
    rows = soup_of(site.phone().get(league.url)).select(".standings tbody tr")
    printed = json.loads(referee("standings", "--league", "tuesday league", "--json"))
    assert [(str(line["rank"]), line["name"]) for line in printed] == [
        (row.td.text, row.th.contents[0].strip()) for row in rows
    ]
    assert printed[0]["name"] in referee("standings", "--league", "Tuesday League").splitlines()[1]
    assert "This group has Tuesday League" in referee("standings", "--league", "Monday", exits=1)


def test_a_game_brought_back_counts_once_the_one_in_its_place_is_gone(site):
    league = League(site, TEAMS[:2])
    correct(site, slug := league.result(1, 1, 21, 9), deleted=True)
    begun_in_error = league.start(1, 1)
    correct(site, slug, deleted=False)
    correct(site, begun_in_error, deleted=True)
    assert league.totals() == {0: 21, 1: 9}


def test_next_weeks_forfeit_or_early_match_does_not_end_this_week(site):
    league = League(site, TEAMS)
    league.at(2, 1, organising.rule_on, league.seats(2)[0][:1])
    early = league.result(2, 2, 21, 9)
    with site.store():
        game = games.find(early)
        change(game, date=game.row.date - datetime.timedelta(3))
    league.play(1)
    assert league.progress.latest == 1 and None not in [line.week for line in league.lines().values()]
    league.result(2, 3, 21, 9)
    assert league.progress.latest == 2


def test_someone_who_never_came_is_not_ranked_on_a_bye(site):
    league = League(site, people(9))
    league.result(1, 1, 21, 9)
    [resting] = league.progress.league.rounds[0].out
    league.do(organising.mark_away, resting, True)
    assert resting not in league.lines()


def test_a_player_who_fills_in_at_another_table_is_not_counted_at_both(site):
    league = League(site, people(8))
    (a, b, c, d), (e, f, g, h) = league.seats(1)
    one, two = league.result(1, 1, 21, 9), league.result(1, 2, 22, 5)
    with site.store() as group:
        *ids, stranger = players.ids_for(group, [*people(8), "Stranger"])
    correct(site, one, players=tuple(ids[each] for each in (e, b, c, d)))
    correct(site, two, players=(stranger, *(ids[each] for each in (f, g, h))))
    assert league.totals() == {a: 21, c: 21, b: 9, d: 9, e: 22, g: 22, f: 5, h: 5}
