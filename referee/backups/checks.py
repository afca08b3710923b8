"""What a restore needs of each part. A backup passes the same checks as it is made."""

from collections.abc import Callable, Collection, Mapping
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from referee import limits
from referee.backups import history
from referee.backups.parts import LISTS, KeptGame, KeptGroup, KeptPlayer
from referee.refusal import Refusal
from referee.rules.game import Game
from referee.rules.kinds import KINDS
from referee.rules.replay import Replay, replay
from referee.store.games import UNREADABLE
from referee.words import clean_name, name_key


def replayed(record: Game, names: Mapping[int, str]) -> Replay | None:
    """None if it does not play: a record from a file has not been through the checks of a form."""
    try:
        return replay(record, names).checked() if all(each in names for each in record.everyone) else None
    except UNREADABLE:
        return None


def history_is_sound(game: KeptGame, players: Collection[int]) -> bool:
    if game.changes is None or len({change.key for change in game.changes}) < len(game.changes):
        return False
    return all(history.is_sound(change, game.version, players) for change in game.changes)


def stand_in(player_id: int) -> KeptPlayer:
    """For a player whose name is lost, so that their games are not."""
    return KeptPlayer(player_id, f"Unknown {player_id}"[: limits.NAME_LENGTH])


def settle(group: KeptGroup) -> None:
    """Take out of a group whatever could not be stored, its games apart, and note it as lost."""
    if not _is_name(group.name):
        group.name = f"Group {group.id}"[: limits.NAME_LENGTH]
        group.lose("group", "the group's name")
    try:
        group.timezone = group.timezone and ZoneInfo(group.timezone).key
    except (KeyError, ValueError, OSError):
        group.timezone = None
        group.lose("group", "the group's time zone")
    _keep(group, "players", lambda player: player.id, lambda _: True, len(group.players))
    _keep(group, "players", _name, _is_named, len(group.players))
    _keep(group, "saved_rules", _name, _is_named, limits.MOST_SAVED_RULES)
    _keep(
        group,
        "seasons",
        _name,
        lambda s: _is_named(s) and (s.last or s.first) >= s.first,
        limits.MOST_SEASONS,
    )
    _keep(
        group,
        "own_rulings",
        lambda r: r.slug,
        lambda r: r.kind in KINDS,
        limits.MOST_OWN_RULINGS * len(KINDS),
    )
    by_id = {player.id: player for player in group.players}
    group.players = [_merged(group, player, by_id) for player in group.players]


def _is_name(name: str) -> bool:
    try:
        return clean_name(name) == name
    except Refusal:
        return False


def _is_named(part: Any) -> bool:
    return _is_name(part.name)


def _name(part: Any) -> str:
    return name_key(part.name)


def _keep(
    group: KeptGroup, name: str, key: Callable[[Any], object], sound: Callable[[Any], bool], most: int
) -> None:
    kept: dict[object, Any] = {}
    for part in getattr(group, name):
        if sound(part) and key(part) not in kept and len(kept) < most:
            kept[key(part)] = part
        else:
            group.lose(name, LISTS[name][1])
    setattr(group, name, list(kept.values()))


def _merged(group: KeptGroup, player: KeptPlayer, by_id: Mapping[int, KeptPlayer]) -> KeptPlayer:
    """Pointing at where their chain of merges ends, if it does."""
    last = player
    for _ in by_id:
        if last.merged_with is None or last.merged_with not in by_id:
            break
        last = by_id[last.merged_with]
    if last.merged_with in by_id or (last is player and player.merged_with is not None):
        group.lose("players", f"whom {player.name} was merged with")
        return replace(player, merged_into=None, merged_with=None)
    return replace(player, merged_into=None if last is player else last.id)
