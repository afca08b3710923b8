"""Storing the made-up history as a group's own."""

import datetime
from collections.abc import Iterator
from itertools import islice

from sqlalchemy import select

from referee.demo.calendar import demo_games
from referee.demo.people import NAMES
from referee.refusal import Refusal
from referee.rules.replay import replay
from referee.store import games, groups, players, seasons
from referee.store.db import db
from referee.store.models.games import GameRow
from referee.store.models.groups import Group

_BATCH = 250
_SEASON_OPENS = 9  # September


def fill(group: Group, count: int, seed: int) -> Iterator[int]:
    """Yields how many games each batch added. The caller commits."""
    if db.session.scalar(select(GameRow.id).limit(1)):
        raise Refusal("This data folder already has games. Give the demo an empty one with --data.")
    ids = dict(zip(NAMES, players.ids_for(group, NAMES.values()), strict=True))
    names = players.all_names(group)
    history, years = demo_games(count, seed, groups.tonight(group)), set[int]()
    while batch := list(islice(history, _BATCH)):
        new = [games.NewGame(replay(played.game.with_players(ids), names), night) for played, night in batch]
        years |= {game.date.year - (game.date.month < _SEASON_OPENS) for game in new}
        yield len(games.add(group, new))
    for year in sorted(years):
        first, next_first = (datetime.date(each, _SEASON_OPENS, 1) for each in (year, year + 1))
        seasons.save(
            group, f"Fridays {year}–{(year + 1) % 100:02}", first, next_first - datetime.timedelta(1)
        )
