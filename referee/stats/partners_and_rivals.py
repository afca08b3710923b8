"""How each player does with, and against, each other one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from referee.stats.standings import Line, minimum_for
from referee.store import result_keys
from referee.store.models.groups import Player

GRID_PLAYERS = 12


class WonLost(NamedTuple):
    other: Player
    won: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def share(self) -> float:
        return self.won / self.played


class PlayersGames:
    """A player's games as sets of bits, one a game id, so that two players' games together are an `&`."""

    def __init__(self, line: Line) -> None:
        [self.player] = line.players
        ids = defaultdict(list)
        for mark in line.marks:
            ids[result_keys.won(mark), result_keys.side(mark)].append(result_keys.game_id(mark))
        self._by_side = {result: _bits(games) for result, games in ids.items()}
        self._won, self._lost = (
            reduce(or_, (bits for (won, _), bits in self._by_side.items() if won == wanted), 0)
            for wanted in (True, False)
        )

    def beside(self, other: "PlayersGames") -> WonLost:
        together = reduce(or_, (bits & other._by_side.get(key, 0) for key, bits in self._by_side.items()))
        return WonLost(other.player, (together & self._won).bit_count(), (together & self._lost).bit_count())

    def against(self, other: "PlayersGames") -> WonLost:
        """A game that both lost to a third side counts for neither."""
        won, lost = self._won & other._lost, self._lost & other._won
        return WonLost(other.player, won.bit_count(), lost.bit_count())


def _bits(places: list[int]) -> int:
    flags = bytearray(max(places) // 8 + 1)
    for place in places:
        flags[place // 8] |= 1 << place % 8
    return int.from_bytes(flags, "little")


Compare = Callable[[PlayersGames, PlayersGames], WonLost]


def regulars(lines: Iterable[Line], most: int = GRID_PLAYERS) -> list[Line]:
    """Those who played most, in order of name."""
    keenest = sorted(lines, key=lambda line: (-line.played, line.players[0].name_key))[:most]
    return sorted(keenest, key=lambda line: line.players[0].name_key)


def grid(histories: Sequence[PlayersGames], compare: Compare) -> dict[Player, list[WonLost | None]]:
    """Each row is that player's record, with None where there is none. Empty if nobody has one."""
    rows = {
        mine.player: [
            record if other is not mine and (record := compare(mine, other)).played else None
            for other in histories
        ]
        for mine in histories
    }
    return rows if any(map(any, rows.values())) else {}


def partners_and_rivals(mine: Line, others: Iterable[Line]) -> tuple[list[WonLost], list[WonLost]]:
    """Most games first."""
    me = PlayersGames(mine)
    pairs = [(me.beside(other), me.against(other)) for other in map(PlayersGames, others)]
    partners, rivals = (
        sorted(
            (pair[which] for pair in pairs if pair[which].played), key=lambda r: (-r.played, r.other.name_key)
        )
        for which in (0, 1)
    )
    return partners, rivals


def best_partner(partners: Sequence[WonLost]) -> WonLost | None:
    return max((each for each in _tried(partners) if each.won), key=lambda each: each.share, default=None)


def nemesis(rivals: Sequence[WonLost]) -> WonLost | None:
    """Only someone who is ahead of them can be."""
    ahead = (each for each in _tried(rivals) if each.lost > each.won)
    return min(ahead, key=lambda each: each.share, default=None)


def _tried(records: Sequence[WonLost]) -> list[WonLost]:
    least = minimum_for(record.played for record in records)
    return [record for record in records if record.played >= least]
