"""A backup's games, for an import to add to a group's own."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from referee.backups import checks, file, reading, snapshots, writing
from referee.backups.file import Backup
from referee.backups.parts import Contents, KeptGame, KeptGroup
from referee.refusal import Refusal
from referee.rules.replay import Replay
from referee.store.jobs import finish


def check_backup(data: bytes) -> None:
    """Refuses one that `games_in` could not read."""
    with ExitStack() as stack:
        _of_one_group(data, stack)


def games_in(data: bytes) -> Iterator[tuple[KeptGame, Replay] | str]:
    """Each that is not deleted, or for a damaged one its title. Merged players go by the name kept."""
    with ExitStack() as stack:
        backup, group = _of_one_group(data, stack)
        own = group.names
        names = {player.id: own[player.merged_into or player.id] for player in group.players}
        for listed in group.games:
            if not listed.deleted:
                game = backup.game(listed)
                played = game and checks.replayed(game.record, names)
                yield (game, played) if game and played else group.title(listed)


def is_backup_file(path: Path) -> bool:
    with file.mapped(path) as data:
        return snapshots.is_snapshot(path) or file.has_contents(data)


def one_group(path: Path, uid: str, name: str) -> bytes:
    """Of a backup that may be a whole server's, the backup of the group that is meant for this one."""
    with ExitStack() as stack:
        backup = finish(reading.open_backup(path, stack))
        group = reading.group_in(backup, uid, name)
        games = (backup.game(listed) or listed for listed in group.games)
        alone = reading.scratch_file(stack)
        finish(writing.write(alone, Contents(), [writing.GameSource(replace(group, games=[]), 0, games)]))
        return alone.read_bytes()


def _of_one_group(data: bytes, stack: ExitStack) -> tuple[Backup, KeptGroup]:
    (path := reading.scratch_file(stack)).write_bytes(data)
    backup = finish(reading.open_backup(path, stack))
    if len(backup.contents.groups) != 1:
        raise Refusal("This is the backup of a whole server. Bring it back with `referee restore`.")
    return backup, backup.contents.groups[0]
