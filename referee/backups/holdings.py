"""Which games a backup on the disk holds, found without restoring it."""

from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import exc, text

from referee.backups import file, snapshots
from referee.backups.parts import Contents, ListedGame
from referee.refusal import Refusal
from referee.store.jobs import Job, Progress

_SNAPSHOT_GAMES = text(
    "SELECT groups.uid, games.uid, games.version, groups.edition "
    "FROM games JOIN groups ON groups.id = games.group_id"
)
THE_REST = ""  # stands for all of a group but its games


class Holdings(NamedTuple):
    games: dict[tuple[str, str], ListedGame]  # by the uids of group and game
    editions: dict[str, str]  # of each group that has games


def contents_of(path: Path) -> Contents | None:
    """None unless it is in today's format, and can be read."""
    try:
        with file.mapped(path) as data:
            return file.Backup(data).contents if file.has_contents(data) else None
    except (Refusal, OSError):
        return None


@lru_cache(maxsize=256)
def games_by_group(path: Path) -> dict[str, int]:
    """By uid, without deleted games. A backup is never rewritten, and its contents are slow to read."""
    contents = contents_of(path)
    return {
        group.uid: sum(bool(game.size) and not game.deleted for game in group.games)
        for group in (contents.groups if contents else [])
    }


def holdings_of(path: Path, readable: Container[tuple[str, str]] = ()) -> Job[Holdings | None]:
    """None if there is no telling. The games named by `readable` count only if they read back now."""
    held = Holdings({}, {})
    try:
        if snapshots.is_snapshot(path):
            with snapshots.unpacked(path) as engine, engine.connect() as connection:
                for group_uid, uid, version, edition in connection.execute(_SNAPSHOT_GAMES):
                    held.games[group_uid, uid] = ListedGame(0, version=version)
                    held.editions[group_uid] = edition
        elif path.stat().st_size:
            with file.mapped(path) as data:
                backup = file.Backup(data)
                for group in backup.contents.groups:
                    for game in group.games:
                        key = group.uid, game.uid
                        if game.size and (key not in readable or backup.game(game)):
                            held.games[key] = game
                            held.editions[group.uid] = group.edition
                        yield Progress("Checking older backups")
                    if group.players:
                        held.games[group.uid, THE_REST] = ListedGame(0, history_lost=bool(group.lost))
    except (Refusal, OSError, exc.DBAPIError):
        return None
    return held
