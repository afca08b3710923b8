"""Names cut to fit a small screen, and still told apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from flask import g
from msgspec.structs import replace

from referee.limits import TABLE_NAME_LENGTH
from referee.rules.options import Rules
from referee.rules.replay import Replay, replay
from referee.rules.state import State
from referee.stats.chart import LABEL_LETTERS
from referee.store import players
from referee.words import listed, name_key

R = TypeVar("R", bound=Rules)

# Nobody is called just "Aunt".
_TITLES = frozenset({"aunt", "auntie", "aunty", "uncle", "cousin", "mr", "mrs", "ms", "miss", "dr", "rev"})


def _ways(name: str, letters: int, others: Sequence[str]) -> list[str]:
    """From the most natural to the most telling: Chris., Chris A, C’pher, Chr’r."""
    first, *rest = name.split()
    if rest and first.lower().rstrip(".") in _TITLES:
        first, *rest = rest
    if len(first) > letters:
        first = first.partition("-")[0] or first

    def marked(mark: str) -> str:
        return f"{first[: letters - 1 - len(mark)]} {mark}"

    whole = len(first) <= letters
    # Two Christophers differ in their last names, and a Christopher and a Christine in their endings.
    tails = range(min(4, letters - 2), 0, -1)
    endings = [first if whole else f"{first[: letters - 1 - tail]}’{first[-tail:]}" for tail in tails]
    alike = any(other.startswith(first[: letters - 2]) and not other.startswith(first) for other in others)
    plain = endings[0] if whole or alike else f"{first[: letters - 1]}."
    surnames = [marked(rest[-1][:most]) if rest else plain for most in (1, 2)]
    ways = [plain, endings[0], *surnames, *endings[1:]]
    return [name] * len(ways) if len(name) <= letters else ways


def short_names(names: Sequence[str], letters: int) -> list[str]:
    """Each in the first way that nobody else's is, and at worst with its place in the list."""
    if len(set(names)) == len(names) and max(map(len, names)) <= letters:
        return list(names)
    ways = [_ways(name, letters, names) for name in names]
    short: list[str] = []
    for seat, own in enumerate(ways):
        apart = (way for step, way in enumerate(own) if [other[step] for other in ways].count(way) == 1)
        free = (way for way in apart if way not in short and (way == names[seat] or way not in names))
        short.append(next(free, f"{names[seat].split()[0][: letters - 2]} {seat + 1}"))
    return short


def _letters_in_a_column(state: State[Rules]) -> int:
    if len(state.seated) > 2 * len(state.totals):
        return 9
    return {4: 12, 5: 10, 6: 8, 7: 7, 8: 6}.get(len(state.totals), TABLE_NAME_LENGTH)


def column_heads(played: Replay) -> list[list[str]]:
    """For each side of the sheet, who began there, and then anyone who took over one of its seats."""
    first, everyone = played.opening, sorted(played.game.everyone)
    names = short_names([first.names[player] for player in everyone], _letters_in_a_column(first))
    short = dict(zip(everyone, names, strict=True))
    heads = [[replace(first, names=short).label(side)] for side in first.sides]
    for line in played.outcomes:
        for seat, player in enumerate(line.after.seated):
            if player != line.before.seated[seat]:
                heads[first.side_of(seat)].append(short[player])
    return heads


def side_labels(state: State[Rules], at_least: int = 0) -> list[str]:
    """'Ann & Cal' for each side, to go in a row across a phone, or where `at_least` letters fit."""
    return [listed(side, "&") for side in _by_side(state, max(at_least, _letters_in_a_column(state)))]


def side_lines(state: State[Rules]) -> list[str]:
    """The same, to go at the end of each side's line in a chart."""
    whole, partners = [state.label(side) for side in state.sides], len(state.seats_of(0))
    if max(map(len, whole)) <= LABEL_LETTERS:
        return whole
    if partners > 2:
        return [f"{side[0]} +{partners - 1}" for side in _by_side(state, LABEL_LETTERS - 3)]
    return ["/".join(side) for side in _by_side(state, LABEL_LETTERS // partners)]


def _by_side(state: State[Rules], letters: int) -> list[list[str]]:
    short = short_names([state.name(seat) for seat in state.seats], letters)
    return [[short[seat] for seat in state.seats_of(side)] for side in state.sides]


def _table_names(names: Mapping[int, str]) -> Mapping[tuple[int, str], str]:
    """The page's own game has brought its players'. Anyone else's cost a query."""
    known: Mapping[tuple[int, str], str] = game.table_names if (game := g.get("game")) else {}
    if not names.items() <= known.keys():
        if "table_names" not in g:
            g.table_names = players.table_names(g.group) if g.get("group") else {}
        known = g.table_names
    return known


def _as_called(names: Mapping[int, str]) -> dict[int, str]:
    """By their table names, unless that would make two alike, and with long names shortened."""
    table_names = _table_names(names)
    pairs = tuple([(table_names.get(player) or player[1], player[1]) for player in names.items()])
    return dict(zip(names, _told_apart(pairs), strict=True))


@lru_cache(maxsize=256)
def _told_apart(pairs: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    """Each player's chosen name, and full name."""
    answer_to = Counter(key for pair in pairs for key in set(map(name_key, pair)))
    apart = [own if answer_to[name_key(own)] == 1 else name for own, name in pairs]
    return tuple(short_names(apart, TABLE_NAME_LENGTH))


def on_first_names(state: State[R]) -> State[R]:
    """The same table, with names as people would say them."""
    called = _as_called({player: state.names[player] for player in state.seated})
    return replace(state, names={**state.names, **called})


def retold(played: Replay) -> Replay:
    """The same game with those names in every sentence, for a page with little room."""
    names = {player: played.state.names[player] for player in sorted(played.game.everyone)}
    called = _as_called(names)
    return played if called == names else replay(played.game, called)
