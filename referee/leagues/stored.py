"""Loading and saving leagues, and reading what became of their games."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from sqlalchemy import BindParameter, bindparam, func, select

from referee import limits
from referee.leagues.matches import Names, Played, Seated
from referee.leagues.progress import Progress
from referee.refusal import Refusal
from referee.store import league_rows, players, result_keys
from referee.store.db import db
from referee.store.league_record import League
from referee.store.models import GameRow, Group, LeagueRow, SeatRow
from referee.words import listed, name_key


class StoredLeague:
    """A league's row. Its games are read only when something asks its `progress` about them."""

    def __init__(self, row: LeagueRow, group: Group) -> None:
        self.row, self.group = row, group

    @cached_property
    def sound(self) -> League | None:
        """None if the row is damaged."""
        return league_rows.sound(self.row)

    @property
    def league(self) -> League:
        if self.sound is None:
            raise Refusal("This league is damaged on the server's disk. Its games are not affected.")
        return self.sound

    @cached_property
    def progress(self) -> Progress:
        names = players.all_names(self.group)
        return Progress(self.league, partial(_played, self.group, names), names)

    def save(self, league: League) -> None:
        """Change `progress.league`, not `league`, to keep a round that was drawn from results."""
        self.row.record, self.sound = league_rows.write(league), league
        self.__dict__.pop("progress", None)


def every(group: Group) -> list[StoredLeague]:
    """Latest first, without any that is damaged."""
    found = [stored for row in league_rows.every(group) if (stored := StoredLeague(row, group)).sound]
    return sorted(found, key=lambda stored: stored.league.began)[::-1]


def running(group: Group) -> list[StoredLeague]:
    return [stored for stored in every(group) if not stored.league.champion]


def champions(group: Group) -> list[tuple[StoredLeague, str]]:
    """Every league, with who won it if it is finished."""
    names = players.all_names(group)
    return [(stored, stored.league.name_of(stored.league.champion, names)) for stored in every(group)]


def any_in(group: Group) -> bool:
    return db.session.scalar(select(LeagueRow.id).where(LeagueRow.group_id == group.id).limit(1)) is not None


def find(group: Group, uid: str) -> StoredLeague | None:
    row = db.session.scalar(select(LeagueRow).where(LeagueRow.group_id == group.id, LeagueRow.uid == uid))
    return StoredLeague(row, group) if row else None


def called(group: Group, name: str) -> StoredLeague:
    """The latest of that name."""
    kept = every(group)
    for stored in kept:
        if name_key(stored.league.name) == name_key(name):
            return stored
    names = listed(dict.fromkeys(stored.league.name for stored in kept)) or "none"
    raise Refusal(f"There is no league called “{name}”. This group has {names}.")


def add(group: Group, uid: str, league: League) -> StoredLeague:
    """`uid` is twelve hex digits."""
    if (
        db.session.scalar(select(func.count()).where(LeagueRow.group_id == group.id)) or 0
    ) >= limits.MOST_LEAGUES:
        raise Refusal(f"A group can keep at most {limits.MOST_LEAGUES} leagues. Remove one first.")
    db.session.add(row := LeagueRow(group_id=group.id, uid=uid, record=league_rows.write(league)))
    return StoredLeague(row, group)


def _each_of(values: Iterable[object]) -> BindParameter[Any]:
    """For `in_`, which would otherwise inspect every one of thousands."""
    return bindparam(None, list(values), expanding=True)


def _played(group: Group, names: Names, uids: Sequence[str]) -> dict[str, Played]:
    """From the rows that the season pages read, so no game is replayed."""
    connection = db.session.connection()
    kept = GameRow.group_id == group.id, GameRow.status != "abandoned", ~GameRow.deleted
    rows = select(GameRow.id, GameRow.uid, GameRow.slug, GameRow.date).where(*kept)
    games = {
        game_id: Played(uid, slug, date, [])
        for game_id, uid, slug, date in connection.execute(rows.where(GameRow.uid.in_(_each_of(uids)))).all()
    }
    seats = select(SeatRow.mark, SeatRow.total, SeatRow.player_id).where(SeatRow.credited)
    sides: dict[int, Seated] = {}
    for mark, total, player in connection.execute(seats.where(SeatRow.game_id.in_(_each_of(games)))).all():
        name = names.get(player, "")  # a stranger, if they were added after a refusal let go of the lock
        if mark in sides:
            sides[mark].people.add(name)
        else:
            result = result_keys.result(mark)
            sides[mark] = Seated({name}, total, result == result_keys.WON, result == result_keys.DREW)
    for mark in sorted(sides, key=result_keys.side):
        games[result_keys.game_id(mark)].sides.append(sides[mark])
    return {game.uid: game for game in games.values()}
