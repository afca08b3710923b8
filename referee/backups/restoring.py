"""Making groups what a backup says. Each is built out of sight and all are swapped in at once.

So a restore that fails, is stopped or is killed leaves everything as it was, and none holds up a table.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import insert, select, update
from sqlalchemy.orm import aliased

from referee.backups import from_database, hidden, history, reading, spares
from referee.backups.archive import Archive
from referee.backups.file import Backup
from referee.backups.parts import KeptGroup, ListedGame
from referee.backups.spares import Spare
from referee.backups.staging import Stage, version_after
from referee.backups.thinning import BEFORE_RESTORE, Kept
from referee.refusal import Refusal
from referee.store import groups
from referee.store.db import db, now
from referee.store.jobs import Job, short_write
from referee.store.models.games import Change, GameRow
from referee.store.models.groups import Group, Link, Player


class Move(NamedTuple):
    kept: KeptGroup
    into: Group | None  # none for a group that this server does not have
    uid: str  # that it will have


class Restored(NamedTuple):
    name: str
    games: int  # without deleted ones
    lost: list[str]
    is_new: bool


class RestoreResult(NamedTuple):
    groups: list[Restored]
    before: Path  # the backup of what was replaced


def before_restore_of(group: Group) -> str:
    """A reason of its own, so that one group's restores never thin away another's way back."""
    return f"{BEFORE_RESTORE}-{group.number}"


def to_their_own(kept: Sequence[KeptGroup]) -> list[Move]:
    """Each in place of the group that it was taken from. A group made since stays as it is."""
    here = {group.uid: group for group in groups.every()}
    players = select(Player.id).join(Group).where(Group.number.is_not(None))
    # The group that a new server starts with gives way.
    if (
        kept
        and len(here) == 1
        and not db.session.scalar(players.limit(1))
        and here.keys().isdisjoint(k.uid for k in kept)
    ):
        here = {kept[0].uid: groups.find(None)}
    return [Move(each, here.pop(each.uid, None), each.uid) for each in kept]


def restore(
    backup: Backup,
    moves: Sequence[Move],
    archive: Archive,
    others: Iterable[Kept] = (),
    unless_changed_from: Mapping[int, str] | None = None,
) -> Job[RestoreResult]:
    """A game that is damaged in the backup is taken from the archive, or else from `others`.

    `unless_changed_from` holds, by group id, what must still be its `latest_change` at the swap.
    """
    yield from hidden.sweep()
    only = moves[0].into if len(moves) == 1 else None
    reason, only_id = (before_restore_of(only), only.id) if only else (BEFORE_RESTORE, None)
    replaced = [move.into.id for move in moves if move.into]
    uids = [move.into and move.into.uid for move in moves]
    marks = {each: from_database.latest_change(db.session.connection(), each) for each in replaced}
    before, _ = yield from archive.add(db.engine, reason, only_id)
    stages: list[Stage] = []
    found: list[dict[int, Spare]] = []
    try:
        for kept, into, uid in moves:
            damaged = yield from reading.damaged_games(backup, kept)
            # Or an edited file could draw another group's games out of the server's backups.
            own = archive.everywhere() if uid == kept.uid else []
            found.append((yield from spares.find(kept, damaged, [*own, *others])))
            stages.append(Stage(kept, into.id if into else None))
            yield from stages[-1].fill(backup, found[-1])
        with short_write():
            db.session.expire_all()
            now_marks = {
                each: from_database.latest_change(db.session.connection(), each) for each in replaced
            }
            if any(now_marks[each] != mark for each, mark in (unless_changed_from or {}).items()):
                raise Refusal("A game was played meanwhile, so nothing was changed. Try again between games.")
            shown = [
                _swap(stage, move.uid, marks != now_marks) for stage, move in zip(stages, moves, strict=True)
            ]
        for group, stage in zip(shown, stages, strict=True):
            if stage.replaces and now_marks[stage.replaces] != marks[stage.replaces]:
                # The way back must have the hands that were saved meanwhile.
                path, _ = yield from archive.add(db.engine, before_restore_of(group), stage.replaces)
                before = path if only else before
    finally:
        hidden.let_go([*(stage.id for stage in stages), *replaced])
    return RestoreResult(
        [
            Restored(stage.kept.name, stage.count, _losses(group, stage, spared), move.uid != uid)
            for group, stage, spared, move, uid in zip(shown, stages, found, moves, uids, strict=True)
        ],
        before,
    )


def _swap(stage: Stage, uid: str, played_meanwhile: bool) -> Group:
    new = db.session.scalar(select(Group).where(Group.id == stage.id, Group.held_since.is_not(None)))
    old = db.session.scalar(select(Group).where(Group.id == stage.replaces, Group.number.is_not(None)))
    if new is None or (stage.replaces and old is None):
        raise Refusal("Another restore of this group came first, so this one changed nothing.")
    old = old or groups.create(f"{stage.kept.name[:30]} {secrets.token_hex(3)}")
    if played_meanwhile:
        _mark_overtaken(old, new)
    db.session.execute(update(Link).where(Link.group_id == old.id).values(group_id=new.id))
    new.uid, new.name, new.timezone = uid, old.name, new.timezone or old.timezone
    new.number, old.number = old.number, None
    new.held_since, old.held_since = None, now() if stage.replaces else None
    with suppress(Refusal):  # another group has the name now
        groups.rename(new, stage.kept.name)
    groups.redraw(new)
    return new


def _mark_overtaken(old: Group, new: Group) -> None:
    """A game that was the same as its backup when it was staged, but has been played on since."""
    staged = aliased(GameRow)
    pairs = select(staged.id, GameRow.version).join(
        staged, (staged.uid == GameRow.uid) & (staged.group_id == new.id)
    )
    for game_id, seen in db.session.execute(
        pairs.where(GameRow.group_id == old.id, GameRow.version > staged.version)
    ).all():
        mark = history.restored(version_after(seen))
        db.session.execute(update(GameRow).where(GameRow.id == game_id).values(version=mark.version))
        db.session.execute(insert(Change).values(history.row_of(mark) | {"game_id": game_id}))


def _losses(group: Group, stage: Stage, spared: Mapping[int, Spare]) -> list[str]:
    kept = stage.kept

    def older(game: ListedGame) -> str:
        at = groups.local_time(group, spared[game.id].as_of)
        if game.version is not None and game.version < spared[game.id].version:
            return f"{kept.title(game)} as it was then: it stays as it was on {at.day} {at:%b %Y at %H:%M}"
        return f"any change to {kept.title(game)} after {at.day} {at:%b %Y, %H:%M}"

    replaced = [game for game in kept.games if game.id in spared and game.version != spared[game.id].version]
    histories = [kept.history_title(game) for game in kept.games if spared.get(game.id, game).history_lost]
    return [*map(kept.title, stage.lost), *map(older, replaced), *histories, *kept.other_losses]
