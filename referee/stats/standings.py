"""Standings, by player and by partnership."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import msgspec
from sqlalchemy import String, cast, func, select

from referee.stats.scope import Scope
from referee.store import players, result_keys
from referee.store.db import db
from referee.store.models import Player, SeatRow
from referee.store.result_keys import DREW, LOST, WON
from referee.words import listed

FORM = 5
USUAL_MINIMUM = 10

_read_marks = msgspec.json.Decoder(list[int]).decode
RESULTS = {WON: "won", LOST: "lost", DREW: "drew"}


def share_won(won: int, lost: int) -> float | None:
    """Draws are left out, so nothing but draws gives none."""
    return won / (won + lost) if won or lost else None


def won_lost(won: int, lost: int, drawn: int) -> str:
    """'5–3', or with two draws '5–3–2'."""
    return f"{won}–{lost}" + (f"–{drawn}" if drawn else "")


class Run(NamedTuple):
    """Wins, losses or draws in a row."""

    result: int
    length: int
    first: int  # marks
    last: int

    @property
    def word(self) -> str:
        return RESULTS[self.result]

    def __str__(self) -> str:
        return f"{self.word[0].upper()}{self.length}"


@dataclass
class Line:
    """A player's line in the standings, or a partnership's."""

    players: tuple[Player, ...]
    marks: Sequence[int]  # oldest first; an array, which takes a fifth of a list's memory
    bids: int = 0
    made: int = 0
    points: int | None = None  # final totals added up, which is done only within one variant

    @property
    def name(self) -> str:
        return listed([player.name for player in self.players], "&")

    @property
    def played(self) -> int:
        return len(self.marks)

    @cached_property
    def results(self) -> bytes:
        """WON, LOST or DREW for each."""
        return result_keys.results(self.marks)

    @cached_property
    def won(self) -> int:
        return self.results.count(WON)

    @property
    def lost(self) -> int:
        return self.results.count(LOST)

    @property
    def drawn(self) -> int:
        return self.results.count(DREW)

    @property
    def record(self) -> str:
        return won_lost(self.won, self.lost, self.drawn)

    @property
    def share(self) -> float | None:
        return share_won(self.won, self.lost)

    @property
    def form(self) -> list[str]:
        """'won', 'lost' or 'drew', oldest first."""
        return [RESULTS[result] for result in self.results[-FORM:]]

    @property
    def streak(self) -> Run:
        result, run = next(groupby(reversed(self.results)))
        length = len(list(run))
        return Run(result, length, self.marks[-length], self.marks[-1])

    def longest(self, won: bool) -> Run | None:
        """The first to reach that length."""
        result = WON if won else LOST
        if not (run := max(re.findall(b"%c+" % result, self.results), key=len, default=b"")):
            return None
        at = self.results.index(run)
        return Run(result, len(run), self.marks[at], self.marks[at + len(run) - 1])


def by_player(scope: Scope) -> list[Line]:
    """Everyone with a result, guests included, in one query of seats. `ranked` puts them in order."""
    credited = func.aggregate_strings(cast(SeatRow.mark, String), ",").filter(SeatRow.credited)
    sums = func.sum(SeatRow.bids), func.sum(SeatRow.made), func.sum(SeatRow.total)
    query = select(SeatRow.player_id, credited, *sums).where(*scope.seats()).group_by(SeatRow.player_id)
    known = {player.id: player for player in players.every(scope.group)}
    comparable = len(scope.variants) == 1
    return [
        Line((known[player],), _in_order(text), bids, made, points if comparable else None)
        for player, text, bids, made, points in db.session.connection().execute(query)
        if text
    ]


def _in_order(listed_marks: str) -> Sequence[int]:
    return array("q", sorted(_read_marks(f"[{listed_marks}]")))


def sides(lines: Iterable[Line]) -> dict[int, tuple[Player, ...]]:
    """Who shares each mark, in order of name. The marks are in no order."""
    found: dict[int, tuple[Player, ...]] = {}
    for line in sorted(lines, key=lambda line: line.players[0].name_key):
        for mark in line.marks:
            found[mark] = found.get(mark, ()) + line.players
    return found


def any_partners(lines: Iterable[Line]) -> bool:
    seen, seats = set[int](), 0
    for line in lines:
        seen.update(line.marks)
        if len(seen) < (seats := seats + line.played):
            return True
    return False


def by_partnership(lines: Iterable[Line], totals: Mapping[int, int]) -> list[Line]:
    """Each whole side of two or more, from the players' lines. `totals` is by mark."""
    together: dict[tuple[Player, ...], array[int]] = defaultdict(lambda: array("q"))
    shared = sides(lines)
    for mark in sorted(shared):
        if len(side := shared[mark]) > 1:
            together[side].append(mark)
    partnerships = []
    for partners, theirs in together.items():
        known = [totals[mark] for mark in theirs if mark in totals] if totals else []
        partnerships.append(Line(partners, theirs, points=sum(known) if known else None))
    return partnerships


def side_totals(scope: Scope) -> dict[int, int]:
    """Final totals by mark, if they are all of one variant."""
    if len(scope.variants) != 1:
        return {}
    known = select(SeatRow.mark, SeatRow.total).where(*scope.seats(), SeatRow.total.is_not(None))
    return {mark: total or 0 for mark, total in db.session.connection().execute(known)}


# Higher is better, and None cannot be ranked.
SORTS: dict[str, Callable[[Line], float | None]] = {
    "share": lambda line: line.share,
    "played": lambda line: line.played,
    "won": lambda line: line.won,
    "streak": lambda line: line.streak.length * {WON: 1, DREW: 0, LOST: -1}[line.streak.result],
    "form": lambda line: line.form.count("won") + line.form.count("drew") / 2,
    "bids": lambda line: line.made / line.bids if line.bids else None,
    "points": lambda line: line.points,
    "name": lambda line: None,
}
NEED_MINIMUM = ("share", "bids")


class Place(NamedTuple):
    rank: int | None  # shared by level lines; none with too few games
    line: Line


def minimum_for(games: Iterable[int]) -> int:
    """A quarter of the most that anyone played, so that one lucky game does not top the table."""
    return max(1, min(USUAL_MINIMUM, -(-max(games, default=0) // 4)))


def ranked(
    scope: Scope, lines: Iterable[Line], sort: str = "share", minimum: int | None = None
) -> list[Place]:
    shown = [line for line in lines if all(map(scope.shows, line.players))]
    least = (minimum or minimum_for(line.played for line in shown)) if sort in NEED_MINIMUM else 1
    shown.sort(key=lambda line: [player.name_key for player in line.players])
    valued = [(value, line) for line in shown if (value := SORTS[sort](line)) is not None]
    valued.sort(key=lambda pair: (pair[1].played < least, -pair[0], -pair[1].won, pair[1].lost))
    places: list[Place] = []
    for index, (value, line) in enumerate(valued):
        rank = places[-1].rank if index and value == valued[index - 1][0] else index + 1
        places.append(Place(rank if line.played >= least else None, line))
    return places + [Place(None, line) for line in shown if SORTS[sort](line) is None]


def standings(scope: Scope) -> list[Place]:
    """Players by percentage. `standings(Scope(group))` is all time, over every game."""
    return ranked(scope, by_player(scope))
