"""What some files would add to a group, worked out before anything is stored."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from referee import limits
from referee.exchange.backup.file import game_files, read_backup
from referee.exchange.game_file import read_game_file, write_game
from referee.exchange.sheets.choices import Choices
from referee.exchange.sheets.finished import game_named, played_to
from referee.exchange.sheets.reading import Found, Reading, fingerprint
from referee.exchange.sheets.results import read_tables
from referee.exchange.sources import Source, too_many_games
from referee.rules.presets import DEFAULT, AnyRules, without_stakes
from referee.rules.words import counted, listed, name_key
from referee.store import groups, imports, saved_rules
from referee.store.imports import Arrival
from referee.store.models.groups import Group
from referee.store.models.imports import Import


def usual_rules(group: Group) -> AnyRules:
    """For a row that names no game: the Pitch that the group last played, with no money on it."""
    last = groups.last_rules(group)
    return without_stakes(last) if last.kind == DEFAULT.rules.kind else DEFAULT.rules


def reading_for(group: Group, choices: Choices) -> Reading:
    # A sheet never says what was played for, so its games owe nothing.
    saved = {name_key(each.name): without_stakes(each.rules) for each in saved_rules.every(group)}
    usual = usual_rules(group)
    if choices.rules:
        usual = game_named(choices.rules, usual, saved)
    if choices.target:
        usual = played_to(usual, choices.target)
    return Reading(
        choices=choices,
        usual=usual,
        saved=saved,
        names=imports.known_names(group),
        ids=imports.uids(group),
    )


def plan(group: Group, sources: Sequence[Source], choices: Choices) -> Reading:
    _check_count(sum(source.game is not None for source in sources))
    reading = reading_for(group, choices)
    repeats: Counter[str] = Counter()
    # Spreadsheets go last: an export's repeat its game files without the hands.
    for index, source in sorted(enumerate(sources), key=lambda pair: bool(pair[1].tables)):
        key = str(index)
        read_tables(reading, key, source.name, source.tables)
        if source.backup is not None:
            _read_backup(reading, key, source.name, source.backup)
        if source.game is not None:
            with reading.doubting(key, source.name):
                _read_game(reading, key, source.name, source.game, repeats)
    _check_count(len(reading.found))
    return reading


def _check_count(games: int) -> None:
    if games > limits.IMPORT_ROWS:
        raise too_many_games()


def _read_game(reading: Reading, key: str, name: str, data: bytes, repeats: Counter[str]) -> None:
    file = read_game_file(data)
    file.replay.checked()
    uid = file.id
    if uid is None:
        # With no id, the same game in a file of the same name is taken to be the same game.
        same = fingerprint(name, write_game(file))
        repeats[same] += 1
        uid = f"{same}-{repeats[same]}"
    if not reading.has(uid):
        reading.add(Found(key, name, replace(file, id=uid)))


def _read_backup(reading: Reading, key: str, name: str, data: bytes) -> None:
    for number, file in enumerate(game_files(read_backup(data)), 1):
        found = Found(f"{key}.{number}", f"{name}, game {number}", file)
        with reading.doubting(found.key, found.place):
            if not reading.has(str(file.id)):
                reading.add(found)
    reading.remarks.append(f"{name}: only its games are imported. Restore it for its seasons and rules too.")


def arrivals(group: Group, found: Sequence[Found]) -> list[Arrival]:
    tonight = groups.tonight(group)
    return [
        Arrival(file.replay.game, dict(file.replay.state.names), file.date or tonight, str(file.id))
        for file in (one.file for one in found)
    ]


def title(sources: Sequence[Source]) -> str:
    names = [source.name for source in sources]
    return listed(names) if len(names) < 4 else counted(len(names), "file")


def undo(group: Group, done: Import) -> str:
    """Undoes it, and says what came of that."""
    removed, kept = imports.undo(group, done)
    stay = f" Kept {counted(kept, 'game')} that had been changed since." if kept else ""
    return f"Took out {counted(removed, 'game')} from {done.name}.{stay}"
