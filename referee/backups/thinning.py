"""The names of a server's backups, and how long each is kept."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.backups.holdings import Holdings, holdings_of
from referee.backups.parts import ListedGame
from referee.store.db import now
from referee.store.jobs import Job, Progress

DAYS_KEPT, MONTHS_KEPT, OTHERS_KEPT = 14, 12, 5
DAILY, MANUAL, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "manual", "before-upgrade", "before-restore"

_TIME = "%Y-%m-%d-%H%M%S%f"
_NAME = re.compile(
    r"referee-(\d{4}-\d\d-\d\d-\d{12})-([a-z0-9-]+)(?:\.([0-9a-f]{8}))?\.(?:jsonl|sqlite3)\.gz"
)


class Kept(NamedTuple):
    at: datetime.datetime  # in UTC
    reason: str
    fingerprint: str | None
    path: Path


def name_for(reason: str, fingerprint: str | None = None) -> str:
    parts = (reason, fingerprint, "sqlite3.gz" if reason == BEFORE_UPGRADE else "jsonl.gz")
    return f"referee-{now():{_TIME}}-{'.'.join(filter(None, parts))}"


def kept_in(folder: Path) -> list[Kept]:
    """Newest first. Files with other names are not ours to list or delete."""
    found = []
    for path in folder.glob("referee-*"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Kept(datetime.datetime.strptime(name[1], _TIME), name[2], name[3], path))
    return sorted(found, key=lambda kept: kept.at, reverse=True)


def thin(ours: Sequence[Kept], new: Path) -> Job[None]:
    """Thin out the backups made for the same reason as the new one, which stays whatever the clock says.

    One goes only if those that stay hold each of its games, readable and at least as far along.
    """
    reason = next(kept.reason for kept in ours if kept.path == new)
    alike = [kept for kept in ours if kept.reason == reason]
    if reason == DAILY:
        wanted = _last_of_each(alike, "%Y-%m-%d")[:DAYS_KEPT] + _last_of_each(alike, "%Y-%m")[:MONTHS_KEPT]
    else:
        wanted = alike if reason == MANUAL else alike[:OTHERS_KEPT]
    staying = list(dict.fromkeys([new, *(kept.path for kept in wanted)]))
    for kept in alike:
        if kept.path not in staying:
            held = yield from holdings_of(kept.path)
            if held is not None and (yield from _covered(held, staying)):
                with suppress(OSError):  # Windows keeps a file that a restore has open
                    kept.path.unlink()
            else:
                staying.append(kept.path)


def _covered(held: Holdings, staying: Iterable[Path]) -> Job[bool]:
    lacking = held.games
    for path in staying:
        if lacking and (other := (yield from holdings_of(path, readable=lacking))):
            lacking = {
                key: game for key, game in lacking.items() if not _includes(other.games.get(key), game)
            }
        yield Progress("Thinning out older backups")
    return not lacking


def _includes(other: ListedGame | None, game: ListedGame) -> bool:
    def how_far(each: ListedGame) -> tuple[int, bool]:
        return each.played_to or 0, not each.history_lost

    return other is not None and how_far(other) >= how_far(game) and not other.took_back(game.played_to)


def _last_of_each(newest_first: Sequence[Kept], period: str) -> list[Kept]:
    last: dict[str, Kept] = {}
    for kept in newest_first:
        last.setdefault(kept.at.strftime(period), kept)
    return list(last.values())
