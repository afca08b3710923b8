"""Loading and adding games."""

import datetime
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import count, takewhile
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select

from referee.refusal import Refusal
from referee.rules.entries import Dealt
from referee.rules.game import Game
from referee.rules.replay import Replay, replay
from referee.store import checksums, derived, players
from referee.store.db import db, now
from referee.store.history import Event
from referee.store.models import Change, GameRow, Group, Status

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
_HISTORY = (
    select(*(getattr(Change, name) for name in Event._fields))
    .where(Change.game_id == bindparam("game"))
    .order_by(Change.id)
)
_OTHER_LINES = 100_000  # the ids of lines that are not dealt in their turn start here


class Damaged(Refusal):
    def __init__(self, date: datetime.date) -> None:
        super().__init__(
            f"This game of {date.day} {date:%b %Y} is damaged on the server's disk. "
            "A manager can repair it under Games, More, Backups."
        )


def sound_record(row: Any) -> Game | None:
    """Of a row with every column of `games`. None if it is damaged."""
    with suppress(*UNREADABLE):
        return read_record(row.record) if checksums.is_sound(GameRow, row) else None
    return None


def _numbered(game: Game) -> Game:
    """Until it is first changed, a game that was stored whole needs no ids but its lines' places."""
    if not game.entries or game.entries[0].id:
        return game
    return replace(game, entries=tuple([replace(entry, id=at) for at, entry in enumerate(game.entries, 1)]))


def _next_deal(used: set[int]) -> int:
    return max(line for line in used if line < _OTHER_LINES) + 1


class _LastReplay:
    """Spares scoring a game's earlier deals again. It cannot go stale: `replay` checks it against the log."""

    played: Replay | None = None


@lru_cache(maxsize=128)
def _last_replay_of(_slug: str) -> _LastReplay:
    return _LastReplay()


class StoredGame:
    """A game's row, replayed only when something asks for the score."""

    def __init__(self, row: GameRow, group: Group, names: Mapping[int, str] | None = None) -> None:
        self.row, self.group, self._names = row, group, names
        self.table_names: dict[tuple[int, str], str] = {}  # those that came with `played`
        # Games loaded in bulk would crowd out those being played.
        self._last_replay = _LastReplay() if names else _last_replay_of(row.slug)

    @cached_property
    def played(self) -> Replay:
        with suppress(*UNREADABLE):
            if game := sound_record(self.row):
                self.table_names = {} if self._names else players.with_table_names(game.everyone)
                names, last = self._names or dict(self.table_names.keys()), self._last_replay
                played = last.played = replay(_numbered(game), names, last.played)
                if played.state.rules.preset == self.row.preset:
                    return played
        raise Damaged(self.row.date)

    def become(self, played: Replay) -> None:
        """Once its row has been changed to match."""
        self.played = self._last_replay.played = played

    @property
    def damaged(self) -> bool:
        try:
            return self.played is None
        except Damaged:
            return True

    @cached_property
    def history(self) -> list[Event]:
        return list(map(Event._make, db.session.connection().execute(_HISTORY, {"game": self.row.id}).all()))

    def event(self, key: str) -> Event | None:
        return next((event for event in self.history if event.key == key), None)

    def deal_in_play(self, played: Replay | None = None) -> int:
        """Its id, which is known before it is dealt: deals recorded at the table count up from 1."""
        played = played or self.played
        if played.pending:
            return played.pending.entry.id
        return _next_deal(self._used_ids(played.game))

    def deal_since(self, deal: int) -> int:
        """A deal's id now. Those that were undone, and not deleted, are entered again in their order."""
        undone = list(takewhile(self._was_undone, self._back_from(deal)))
        if not undone:
            return deal
        later = (entry.id for entry in self.played.game.entries if undone[-1] < entry.id < _OTHER_LINES)
        again = sorted({*later, self.deal_in_play()})
        return again[len(undone) - 1] if len(undone) <= len(again) else deal

    def _was_undone(self, deal: int) -> bool:
        standings = {event.standing for event in self.history if event.line == deal}
        return not (self.played.line(deal) or "made" in standings) and bool(standings & {"undone", "past"})

    def _back_from(self, deal: int) -> Iterator[int]:
        """It, then the deal that it followed when it was first recorded, and so on."""
        follows, last = dict[int | None, int](), 0
        for event in self.history:
            if event.changed_game:
                follows.setdefault(event.line, last)
                last = last if event.last_deal is None else event.last_deal
        while deal:
            yield deal
            deal = follows.pop(deal, 0)

    def _used_ids(self, game: Game) -> set[int]:
        """The history keeps the id of a deleted line from being given to another."""
        return {0, *(entry.id for entry in game.entries), *(event.line or 0 for event in self.history)}

    def _with_ids(self, game: Game) -> Game:
        if all(entry.id for entry in game.entries):
            return game
        used = self._used_ids(game) | self._used_ids(self.played.game)
        others, entries = count(max(_OTHER_LINES, *used) + 1), list(game.entries)
        last = max((at for at, entry in enumerate(entries) if isinstance(entry, Dealt)), default=None)
        for at, entry in enumerate(entries):
            if not entry.id:
                entries[at] = replace(entry, id=_next_deal(used) if at == last else next(others))
        return replace(game, entries=tuple(entries))

    def trial(self, changed: Game) -> Replay:
        """How a changed game would score, with an id for each new line. Raises if it breaks a rule."""
        names = self.played.state.names
        if not changed.everyone <= names.keys():
            names = {**names, **players.names(changed.everyone)}
        played = replay(self._with_ids(changed), names, self.played)
        if fault := played.fault:
            # By its number on the sheet, where only a scored deal has one.
            deal = f"{played.state.rules.deal_word.capitalize()} {played.state.scored + 1}"
            is_new = fault.hand and not changed.entries[fault.hand - 1].id
            message = fault.message if is_new else f"{deal}: {fault.message}"
            raise Refusal(message, player=fault.player, field=fault.field)
        # A merged player's old id and the id that was kept are one person.
        for name, ids in Counter(names[player] for player in changed.everyone).items():
            if ids > 1:
                raise Refusal(f"{name} is already in this game.", player=name, field="player")
        return pinned(played)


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


def with_uids(group: Group, uids: Sequence[str]) -> dict[str, GameRow]:
    ours = select(GameRow).where(GameRow.group_id == group.id, GameRow.uid.in_(uids))
    return {row.uid: row for row in db.session.scalars(ours)}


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
    return {"record": record, "kind": game.rules.kind, "preset": played.state.rules.preset, "status": status}


def pinned(played: Replay) -> Replay:
    """With the dealer written into every entry that counts seats from the dealer, or needs that one."""
    entries = list(played.game.entries)
    for index, outcome in enumerate(played.outcomes):
        if isinstance(entry := entries[index], Dealt) and entry.dealer is None:
            dealer = outcome.before.dealer
            entries[index] = (
                replace(entry, dealer=dealer) if outcome.needs_its_dealer else entry.pinned(dealer)
            )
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
