"""The points a variant can list, and the trump order that follows from the list."""

from functools import cache, lru_cache
from typing import NamedTuple

from referee.rules.cards import HIGH_JOKER, LOW_JOKER, PACK, RANKS, SAME_COLOUR, Card


class Point(NamedTuple):
    name: str
    letter: str
    value: int = 1
    rank: str = ""
    off: bool = False
    joker: Card = ""

    def card(self, trump: str) -> Card | None:
        """The card that carries this point; High, Low and Game have no fixed one."""
        if self.rank:
            return self.rank + (SAME_COLOUR[trump] if self.off else trump)
        return self.joker or None


POINTS = {
    "high": Point("High", "H"),
    "low": Point("Low", "L"),
    "jack": Point("Jack", "J", rank="J"),
    "game": Point("Game", "G"),
    "off_jack": Point("Off-jack", "oJ", rank="J", off=True),
    "high_joker": Point("High joker", "HJ", joker=HIGH_JOKER),
    "low_joker": Point("Low joker", "LJ", joker=LOW_JOKER),
    "ten": Point("Ten", "10", rank="T"),
    "three": Point("Three", "3", 3, rank="3"),
    "five": Point("Five", "5", 5, rank="5"),
    "nine": Point("Nine", "9", 9, rank="9"),
    "off_ace": Point("Off-ace", "oA", rank="A", off=True),
    "off_five": Point("Off-five", "o5", 5, rank="5", off=True),
    "off_three": Point("Off-three", "o3", 3, rank="3", off=True),
}

GAME_VALUES = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}


def game_value(card: Card) -> int:
    """What a card counts towards Game."""
    return GAME_VALUES.get(card[0], 0)


def pack(points: tuple[str, ...]) -> tuple[Card, ...]:
    """Jokers are in the pack only where they are points."""
    return PACK + tuple(p.joker for key, p in POINTS.items() if p.joker and key in points)


@cache
def trump_order(points: tuple[str, ...], trump: str) -> tuple[Card, ...]:
    """Every trump, highest first."""
    off_ranks = {POINTS[key].rank for key in points if POINTS[key].off}
    order: list[Card] = []
    for rank in RANKS:
        if rank == "T":
            order += pack(points)[len(PACK) :]
        order.append(rank + trump)
        if rank in off_ranks:
            order.append(rank + SAME_COLOUR[trump])
    return tuple(order)


@lru_cache
def worth(points: tuple[str, ...]) -> int:
    return sum(POINTS[key].value for key in points)
