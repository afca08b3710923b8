"""Loading and adding games."""

import datetime
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select

from referee.rules.entries import Dealt
from referee.rules.game import Game
from referee.rules.refusal import Refusal
from referee.rules.replay import Replay, replay
from referee.store import checksums, derived, players
from referee.store.db import db, now
from referee.store.models.games import GameRow, Status
from referee.store.models.groups import Group

read_record = msgspec.json.Decoder(Game).decode

# What reading and replaying raise when a record is not what was written.
UNREADABLE = (
    Refusal,
    msgspec.DecodeError,
    LookupError,
    ValueError,
    TypeError,
    ArithmeticError,
    AssertionError,
)

_SHOWN = select(GameRow, Group).join(Group).where(Group.number.is_not(None))
_BY_SLUG = _SHOWN.where(GameRow.slug == bindparam("slug"))


class Damaged(Refusal):
    def __init__(self, date: datetime.date) -> None:
        super().__init__(
            f"This game of {date.day} {date:%b %Y} is damaged on the server's disk. "
            "A manager can repair it under Games, Backups."
        )


def sound_record(row: Any) -> Game | None:
    """Of a row with every column of `games`. None if it is damaged."""
    with suppress(*UNREADABLE):
        return read_record(row.record) if checksums.is_sound(GameRow, row) else None
    return None


class StoredGame:
    """A game's row, replayed only when something asks for the score."""

    def __init__(self, row: GameRow, group: Group, names: Mapping[int, str] | None = None) -> None:
        self.row, self.group, self._names = row, group, names

    @cached_property
    def played(self) -> Replay:
        game = sound_record(self.row)
        with suppress(*UNREADABLE):
            if game and game.rules.preset == self.row.preset:
                return replay(game, self._names or players.names(game.everyone))
        raise Damaged(self.row.date)

    @property
    def damaged(self) -> bool:
        try:
            return self.played is None
        except Damaged:
            return True

    def trial(self, changed: Game) -> Replay:
        """How a changed game would score. Raises if the change breaks a rule."""
        names = self.played.state.names
        if not changed.everyone <= names.keys():
            names = {**names, **players.names(changed.everyone)}
        played = replay(changed, names, self.played).checked()
        # A merged player's old id and the id that was kept are one person.
        for name, ids in Counter(names[player] for player in changed.everyone).items():
            if ids > 1:
                raise Refusal(f"{name} is already in this game.", player=name, field="player")
        return played


class NewGame(NamedTuple):
    """The players of `played` are already this group's ids."""

    played: Replay
    date: datetime.date
    uid: str | None = None


def find(slug: str) -> StoredGame | None:
    found = db.session.execute(_BY_SLUG, {"slug": slug}).first()
    return StoredGame(*found) if found else None


def with_uid(group: Group, uid: str) -> GameRow | None:
    return db.session.scalar(select(GameRow).where(GameRow.group_id == group.id, GameRow.uid == uid))


def load(group: Group, rows: Iterable[GameRow], damaged_too: bool = False) -> list[StoredGame]:
    """Many games for one query of names. A list that can name a damaged game asks for those too."""
    names = players.all_names(group)
    loaded = (StoredGame(row, group, names) for row in rows)
    return [game for game in loaded if damaged_too or not game.damaged]


def latest(group: Group, status: Status, most: int, damaged_too: bool = False) -> list[StoredGame]:
    kept = select(GameRow).where(GameRow.group_id == group.id, GameRow.status == status, ~GameRow.deleted)
    rows = db.session.scalars(kept.order_by(GameRow.changed_at.desc(), GameRow.id.desc()).limit(most))
    return load(group, rows, damaged_too)


def deleted(group: Group, most: int) -> list[StoredGame]:
    gone = select(GameRow).where(GameRow.group_id == group.id, GameRow.deleted)
    return load(
        group, db.session.scalars(gone.order_by(GameRow.changed_at.desc()).limit(most)), damaged_too=True
    )


def status_of(played: Replay) -> Status:
    return "abandoned" if played.game.abandoned else "finished" if played.over else "live"


def columns(played: Replay) -> dict[str, Any]:
    """What a game's row holds about it."""
    game = played.game
    status = status_of(played)
    record = msgspec.json.encode(game).decode()
    return {"record": record, "kind": game.rules.kind, "preset": game.rules.preset, "status": status}


def pinned(played: Replay) -> Replay:
    """With the dealer written into every entry that counts seats from the dealer."""
    entries = list(played.game.entries)
    for index, outcome in enumerate(played.outcomes):
        if isinstance(entry := entries[index], Dealt) and entry.dealer is None:
            entries[index] = entry.pinned(outcome.before.dealer)
    return replace(played, game=replace(played.game, entries=tuple(entries)))


def add(group: Group, new: Sequence[NewGame]) -> list[int]:
    """Store whole games in bulk, in order, and return their row ids."""
    if not new:
        return []
    rows, moment = [], now()
    for played, date, uid in new:
        row = columns(pinned(played.checked()))
        row |= {"slug": secrets.token_hex(6), "uid": uid or secrets.token_hex(16), "group_id": group.id}
        row |= {"date": date, "ended_on": None if row["status"] == "live" else date}
        rows.append(row | {"changed_at": moment, "version": 0, "deleted": False})
    ids = dict(db.session.execute(insert(GameRow).returning(GameRow.slug, GameRow.id), rows).all())
    added = [ids[str(row["slug"])] for row in rows]
    finished = [
        derived.Counted(game_id, game.date, game.played)
        for game_id, game, row in zip(added, new, rows, strict=True)
        if row["status"] == "finished"
    ]
    if finished:
        derived.add(group, finished)
    return added
