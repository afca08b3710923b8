"""Pages worked by taps. The address holds every tap so far, and the page is drawn by folding them.

A request names the taps it builds on, so asking twice does no harm, and Step back drops the last.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from flask import request

from referee import limits
from referee.refusal import Refusal
from referee.rules.cards import Card
from referee.words import counted

T = TypeVar("T")
BACK, AGAIN = "back", "again"


@dataclass(frozen=True)
class Tapped(Generic[T]):
    value: T
    taps: str  # those that changed something, joined by dots
    refused: str
    stages: tuple[str, ...]  # `taps` as it stood before the first tap given, and after each


def page_args() -> dict[str, str]:
    """The rest of the address, which every tap carries along."""
    return {name: value for name, value in request.args.items() if name not in ("tap", "taps")}


def not_offered() -> Refusal:
    return Refusal("That is not one of the choices here.")


def new_taps() -> list[str]:
    return request.values.getlist("tap")


def follow_taps(start: T, step: Callable[[T, str], T], otherwise: str = "") -> Tapped[T]:
    """Fold the request's `taps`, or `otherwise`, then each new `tap`."""
    return fold(start, step, ".".join([request.values.get("taps", otherwise), *new_taps()]))


def fold(start: T, step: Callable[[T, str], T], taps: str) -> Tapped[T]:
    """Stops at a tap that is refused."""
    given = [tap for tap in taps.split(".") if tap]
    values, kept, refused, stages = [start], list[str](), "", [""]
    for number, tap in enumerate(given, 1):
        try:
            if number > 2 * limits.MOST_TAPS or (len(kept) == limits.MOST_TAPS and tap not in (BACK, AGAIN)):
                raise Refusal(f"One page takes at most {limits.MOST_TAPS} taps. Start again.")
            if tap == BACK:
                values, kept = values[:-1] or [start], kept[:-1]
            elif tap == AGAIN:
                values, kept = [start], []
            elif (value := step(values[-1], tap)) != values[-1]:
                values.append(value)
                kept.append(tap)
        except Refusal as refusal:
            # Later cards would each go to the wrong player.
            later = len(given) - number
            refused = refusal.message + (
                f" Left out with it: {counted(later, 'later tap')}." if later else ""
            )
            break
        stages.append(".".join(kept))
    return Tapped(values[-1], stages[-1], refused, tuple(stages))


@dataclass(frozen=True)
class Picks:
    """What has been chosen by name, and each card tapped with the pile chosen at the time."""

    chosen: Mapping[str, str]
    cards: Mapping[Card, str] = field(default_factory=dict)


def pick(
    offered: Mapping[str, Collection[object]],
    cards: Collection[Card] = (),
    most: int | None = None,
    **known: object,
) -> Tapped[Picks]:
    """A tap is a card, or 'name-value' from `offered`. `known` is chosen from the start."""

    def step(picks: Picks, tap: str) -> Picks:
        if tap in cards:
            if tap not in picks.cards and len(picks.cards) == most:
                raise Refusal(f"That is more than {counted(most, 'card')}.")
            return replace(picks, cards={**picks.cards, tap: picks.chosen.get("pile", "")})
        name, _, value = tap.partition("-")
        if name not in offered or value not in map(str, offered[name]):
            raise not_offered()
        return replace(picks, chosen={**picks.chosen, name: value})

    start = dict.fromkeys(offered, "") | {
        name: str(value) for name, value in known.items() if value is not None
    }
    return follow_taps(Picks(start), step)
