"""A rating that allows for partners and opponents, worked out afresh from the games asked about."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple, Self

from referee.stats.chart import Chart, Series, line_chart
from referee.stats.standings import Line, minimum_for, sides
from referee.store import result_keys
from referee.store.models import Player
from referee.store.result_keys import LOST

START = 500
CHART_POINTS = 24
_SCALE = 10  # rating points to one of openskill's units


class Rating(NamedTuple):
    line: Line
    value: int
    doubt: int  # one standard deviation
    change: int  # in their last game
    path: list[tuple[int, int]]  # the rating after so many of the group's games

    @property
    def player(self) -> Player:
        return self.line.players[0]


class _Teams(list[Any]):
    """openskill rates a deep copy, which takes longer than the rating. These may be changed in place."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


def ratings(lines: Sequence[Line]) -> list[Rating]:
    """From every player's line; highest first. Sides that drew rank together, and margins do not matter."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    skills = {line.players[0]: model.rating() for line in lines}
    shared = sides(lines)
    games = [list(marks) for _, marks in groupby(sorted(shared), result_keys.turn)]
    played = len(games)
    step = -(-played // CHART_POINTS)

    def shown(mu: float) -> int:
        return round(START + _SCALE * (mu - model.mu))

    paths: dict[Player, list[tuple[int, int]]] = {}
    before: dict[Player, float] = {}
    for number, marks in enumerate(games, 1):
        teams, ranks = _Teams(), list[float]()
        for mark in marks:
            teams.append(team := [])
            ranks.append(int(result_keys.result(mark) == LOST))
            for player in shared[mark]:
                if player not in before:
                    paths[player] = [(number - 1, START)]
                team.append(skills[player])
                before[player] = skills[player].mu
        for mark, rated in zip(marks, model.rate(teams, ranks=ranks), strict=True):
            skills.update(zip(shared[mark], rated, strict=True))
        if number % step == 0 or number == played:
            for player, path in paths.items():
                path.append((number, shown(skills[player].mu)))
    found = [
        Rating(
            line,
            shown(skills[player].mu),
            round(_SCALE * skills[player].sigma),
            shown(skills[player].mu) - shown(before[player]),
            paths[player],
        )
        for line in lines
        for player in line.players
    ]
    return sorted(found, key=lambda rating: (-rating.value, rating.player.name_key))


def settled(found: Sequence[Rating]) -> tuple[list[Rating], list[Rating]]:
    """Those with enough games to be ranked, and the rest."""
    least = minimum_for(rating.line.played for rating in found)
    return [r for r in found if r.line.played >= least], [r for r in found if r.line.played < least]


def chart(drawn: Sequence[Rating]) -> Chart:
    values = [value for rating in drawn for _, value in rating.path]
    step = next((s for s in (10, 25, 50, 100, 200) if max(values) - min(values) <= 5 * s), 500)
    rules = range(-(-min(values) // step) * step, max(values) + 1, step)
    return line_chart([Series(rating.player.name, rating.path) for rating in drawn], rules)
