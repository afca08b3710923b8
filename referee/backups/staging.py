"""Building a hidden group from a backup, in short transactions, for a restore to swap in."""

import datetime
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import insert, select

from referee.backups import checks, history
from referee.backups.file import Backup
from referee.backups.parts import KeptGame, KeptGroup, ListedGame
from referee.backups.spares import Spare
from referee.rules.presets import encode_rules
from referee.rules.replay import Replay
from referee.store import derived, games
from referee.store.db import db, now
from referee.store.jobs import Job, short_write, write_in_batches
from referee.store.models.games import Change, GameRow
from referee.store.models.groups import Group, Player
from referee.store.models.own_rulings import OwnRuling
from referee.store.models.saved_rules import SavedRules
from referee.store.models.seasons import Season
from referee.words import name_key

_EPOCH, _TICK = datetime.datetime(2026, 1, 1), datetime.timedelta(seconds=10)
_LEAP = 1000
_BATCH = 25


class _Ready(NamedTuple):
    kept_id: int
    row: dict[str, Any]
    changes: list[dict[str, Any]]
    played: Replay


def version_after(known: int) -> int:
    """Past any that a phone has seen, even on a disk now lost: the clock outruns earlier restores."""
    return max(known + _LEAP, (now() - _EPOCH) // _TICK)


class Stage:
    """`replaces` is the id of the group that it will take the place of."""

    def __init__(self, kept: KeptGroup, replaces: int | None) -> None:
        self.kept, self.replaces = kept, replaces
        self.lost: list[ListedGame] = []
        self.count = 0  # of games that are not deleted
        self._slugs: set[str] = set()
        self._game_ids: dict[int, int] = {}
        with short_write():
            rules = encode_rules(kept.last_rules) if kept.last_rules else None
            self.group = Group(
                uid="", name=kept.name, timezone=kept.timezone, last_rules=rules, held_since=now()
            )
            db.session.add(self.group)
            db.session.flush()
            self.id = self.group.id
            self._ids = self._add_players()
        self._names = {self._ids[player.id]: player.name for player in kept.players}
        staged = {name_key(name): player for player, name in self._names.items()}
        here = db.session.execute(select(Player.id, Player.name_key).where(Player.group_id == replaces))
        self._ids_of_here = {player: staged[key] for player, key in here if key in staged}

    def fill(self, backup: Backup, spares: Mapping[int, Spare]) -> Job[None]:
        kept = self.kept
        yield from write_in_batches(
            "Restoring games", self._ready(backup, spares), self._add, len(kept.games)
        )
        with short_write():
            for saved in kept.saved_rules:
                rules = encode_rules(saved.rules)
                db.session.add(
                    SavedRules(group_id=self.id, name=saved.name, name_key=name_key(saved.name), rules=rules)
                )
            for season in kept.seasons:
                db.session.add(Season(**asdict(season), group_id=self.id, name_key=name_key(season.name)))
            for ruling in kept.own_rulings:
                game_id = None if ruling.game_id is None else self._game_ids.get(ruling.game_id)
                db.session.add(OwnRuling(**asdict(ruling) | {"group_id": self.id, "game_id": game_id}))

    def _add_players(self) -> dict[int, int]:
        """Their ids here, by their ids in the backup."""
        rows = {
            player.id: Player(
                group_id=self.id,
                name=player.name,
                name_key=name_key(player.name),
                guest=player.guest,
                retired=player.retired,
                lineage=player.lineage,
            )
            for player in self.kept.players
        }
        db.session.add_all(rows.values())
        db.session.flush()
        for player in self.kept.players:
            if player.merged_into is not None and player.merged_with is not None:
                row = rows[player.id]
                row.merged_into, row.merged_with = rows[player.merged_into].id, rows[player.merged_with].id
        return {kept_id: row.id for kept_id, row in rows.items()}

    def _ready(self, backup: Backup, spares: Mapping[int, Spare]) -> Iterator[_Ready]:
        """All the slow work, which needs no lock."""
        uids = set[str]()
        for at in range(0, len(self.kept.games), _BATCH):
            batch = [
                (listed, spares[listed.id].game if listed.id in spares else backup.game(listed))
                for listed in self.kept.games[at : at + _BATCH]
            ]
            here, taken = self._look_up([game for _, game in batch if game])
            for listed, game in batch:
                if (
                    game
                    and game.uid not in uids
                    and (ready := self._prepare(game, here.get(game.uid), taken))
                ):
                    uids.add(game.uid)
                    yield ready
                else:
                    self.lost.append(listed)

    def _look_up(self, batch: Sequence[KeptGame]) -> tuple[dict[str, Any], set[str]]:
        """These games as they are now, and which of their addresses lead to another group's."""
        states = select(GameRow.uid, GameRow.slug, GameRow.version, GameRow.record, GameRow.deleted)
        ours = states.where(GameRow.group_id == self.replaces, GameRow.uid.in_([game.uid for game in batch]))
        slugs = select(GameRow.slug, GameRow.group_id).where(GameRow.slug.in_([game.slug for game in batch]))
        others = set(db.session.scalars(select(Group.id).where(Group.number.is_not(None)))) - {self.replaces}
        taken = {slug for slug, group_id in db.session.execute(slugs) if group_id in others}
        return {row.uid: row for row in db.session.execute(ours)}, taken

    def _prepare(self, game: KeptGame, was: Any, taken: set[str]) -> _Ready | None:
        if not game.record.everyone <= self._ids.keys():
            return None
        if not (played := checks.replayed(game.record.with_players(self._ids), self._names)):
            return None
        played = games.pinned(played)
        row: dict[str, Any] = asdict(game) | games.columns(played) | {"group_id": self.id}
        row["ended_on"] = None if row["status"] == "live" else game.ended_on
        del row["id"], row["changes"]
        # One still here keeps its address.
        slug = was.slug if was else game.slug
        row["slug"] = secrets.token_hex(6) if slug in self._slugs or (slug in taken and not was) else slug
        self._slugs.add(row["slug"])
        changes = list(game.changes or []) if checks.history_is_sound(game, self._ids) else []
        if not (
            was and (was.version, was.deleted) == (game.version, game.deleted) and self._same(was, played)
        ):
            row["version"] = version_after(max(game.version, was.version if was else 0))
            if history.reached(changes) < game.version:
                changes.append(history.lost_until(game.version))
            changes.append(history.restored(row["version"]))
        rows = [history.row_of(history.with_players(change, self._ids)) for change in changes]
        return _Ready(game.id, row, rows, played)

    def _same(self, was: Any, played: Replay) -> bool:
        with suppress(*games.UNREADABLE):
            return games.read_record(was.record).with_players(self._ids_of_here) == played.game
        return False

    def _add(self, batch: list[_Ready]) -> None:
        connection = db.session.connection()
        added = insert(GameRow).returning(GameRow.uid, GameRow.id)
        ids = dict(connection.execute(added, [game.row for game in batch]).all())
        counted, changes = [], []
        for kept_id, row, own_changes, played in batch:
            game_id = self._game_ids[kept_id] = ids[row["uid"]]
            changes += [change | {"game_id": game_id} for change in own_changes]
            self.count += not row["deleted"]
            if row["status"] == "finished" and not row["deleted"]:
                counted.append(derived.Counted(game_id, row["date"], played))
        derived.add(self.group, counted)
        if changes:
            connection.execute(insert(Change), changes)
