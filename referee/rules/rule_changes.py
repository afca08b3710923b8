"""Changing a game's rules part-way: for the whole of it, or from the next deal."""

from msgspec.structs import replace

from referee.refusal import Refusal
from referee.rules.entries import Dealt
from referee.rules.game import AnyEntry, Game, RuleChange
from referee.rules.options import Rules
from referee.rules.presets import make_rules, options_of
from referee.rules.replay import Replay
from referee.rules.stakes import for_stakes


def throughout(played: Replay, rules: Rules) -> Game:
    """Each option in which `rules` differ from those in force now, applied from the first deal."""
    game, now = played.game, options_of(played.game.latest_rules)
    rules.check_players(len(game.players))
    if (game.result or game.start) and rules.side_count(len(game.players)) != len(played.state.sides):
        raise Refusal("This game's totals were entered by side, so its sides cannot change.", field="sides")
    changed = {option: value for option, value in options_of(rules).items() if now[option] != value}
    return _with_options(game, changed)


def can_change_from_now(played: Replay, rules: Rules) -> bool:
    """Not before the first deal or after the last, nor to a target that a side has already passed."""
    was, line = played.game.latest_rules, rules.finish_line
    begun = any(isinstance(entry, Dealt) and entry.begun for entry in played.game.entries)
    passed = line is not None and line != was.finish_line and max(played.state.totals) >= line
    return begun and rules != was and not (played.over or passed)


def from_now(played: Replay, rules: Rules) -> Game:
    """The deal in play is finished under the rules it began with."""
    game = played.between_deals(RuleChange(rules=rules))
    return game if for_stakes(played) else _with_options(game, {"stake_unit": rules.stake_unit})


def _with_options(game: Game, changed: dict[str, object]) -> Game:
    def amended(rules: Rules) -> Rules:
        return make_rules(options_of(rules) | changed)

    first = latest = amended(game.rules)
    entries: list[AnyEntry] = []
    for entry in game.entries:
        if not isinstance(entry, RuleChange):
            entries.append(entry)
        elif (rules := amended(entry.rules)) != latest:
            entries.append(replace(entry, rules=rules))
            latest = rules
    return replace(game, rules=first, entries=tuple(entries))
