import datetime

from click.testing import CliRunner
from sqlalchemy import select

from referee.cli import main
from referee.demo.calendar import demo_games
from referee.leagues import stored as leagues
from referee.store import games, seasons
from referee.store.db import db
from referee.store.models import GameRow

TODAY = datetime.date(2030, 6, 5)


def stored(site):
    with site.store() as group:
        return [game.played for game in games.load(group, db.session.scalars(select(GameRow)).all())]


def test_a_seed_always_gives_the_same_games():
    def made(seed):
        return [(played.game, when) for played, when in demo_games(20, seed, TODAY)]

    assert made(1) == made(1) != made(2)


def test_the_history_is_varied_and_runs_up_to_last_week():
    history = list(demo_games(400, 2, TODAY))
    outcomes = [outcome for played, _ in history for outcome in played.outcomes]
    nights = [night for _, night in history]
    assert nights == sorted(nights)
    assert 0 < (TODAY - nights[-1]).days <= 7 and (TODAY - nights[0]).days > 2 * 365
    assert len({played.game.rules.preset for played, _ in history}) >= 7
    told = " ".join(outcome.why for outcome in outcomes)
    for event in (
        "stole",
        "stuck",
        "smudge",
        "moon",
        "reneged",
        "Misdeal",
        "took over",
        "by pairing",
        "hang jack",
    ):
        assert event in told
    made = [outcome.made for outcome in outcomes if getattr(outcome, "contract", None)]
    assert 0.7 < made.count(True) / len(made) < 0.9


def test_the_command_stores_legal_games_once(site):
    assert CliRunner().invoke(main, ["demo", "--games", "260"]).exit_code == 0
    again = CliRunner().invoke(main, ["demo"])
    assert (again.exit_code, "already has games" in again.stderr) == (1, True)
    played = stored(site)
    assert len(played) == 260
    assert all(game.checked().over != game.game.abandoned for game in played)
    with site.store() as group:
        named, nights = seasons.every(group), db.session.scalars(select(GameRow.date)).all()
    assert len(named) >= 3
    assert all(sum(season.first <= night <= season.last for season in named) == 1 for night in nights)


def test_it_has_a_league_under_way_and_a_tournament_that_is_over(site):
    assert CliRunner().invoke(main, ["demo", "--games", "100"]).exit_code == 0
    with site.store() as group:
        league, tournament = (each.progress for each in leagues.every(group))
        assert (league.league.of_teams, league.current, league.league.champion) == (True, 5, ())
        assert tournament.league.champion == tournament.leaders and tournament.over
        assert {line.played for line in (*league.standings, *tournament.standings)} == {4}
