"""Sharing the entry fees out by place, to the cent."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple

from referee.leagues.progress import Progress
from referee.store.league_record import Side


class Prizes(NamedTuple):
    pot: Decimal
    won: dict[int, Decimal]  # by entrant, best first

    @property
    def left(self) -> Decimal:
        return self.pot - sum(self.won.values())


def prizes(progress: Progress) -> Prizes | None:
    """As things stand. Someone who never came pays nothing."""
    league = progress.league
    if not league.fee:
        return None
    pot = league.fee * len(progress.standings)
    return shared_out(pot, league.split, _places(progress) if progress.latest else [])


def shared_out(pot: Decimal, split: Sequence[int], places: Sequence[Sequence[Side]]) -> Prizes:
    """Sides that are level share the places that they cover, and partners share their side's.

    An odd cent goes to whoever lost most by rounding down, and then to whoever is listed first.
    """
    exact, taken = dict[int, Fraction](), 0
    for level in places:
        cents = Fraction(pot) * sum(split[taken : taken + len(level)]) / len(level)
        exact |= {entrant: cents / len(side) for side in level for entrant in side}
        taken += len(level)
    paid = {entrant: floor(cents) for entrant, cents in exact.items()}
    odd = floor(sum(exact.values())) - sum(paid.values())
    for entrant in sorted(exact, key=lambda entrant: paid[entrant] - exact[entrant])[:odd]:
        paid[entrant] += 1
    return Prizes(pot, {entrant: Decimal(cents).scaleb(-2) for entrant, cents in paid.items() if cents})


def _places(progress: Progress) -> list[list[Side]]:
    """A knockout's sides by how far they got, and then the rest of the table."""
    seeds = progress.league.seeds
    # The last round that each sat in: one that has begun stands, whatever is corrected in the one before.
    last = {entrant: m for m in progress.matches if m.knockout for entrant in m.table.seats}

    def rounds_short(side: Side) -> int:
        match, rounds = last.get(side[0]), progress.last
        if match is None or (match.round == rounds and (not match.done or side[0] in match.winners)):
            return 0
        return rounds + 1 - match.round

    seeded = {entrant for side in seeds for entrant in side}
    rest = (line for line in progress.standings if line.entrant not in seeded)
    places = [list(sides) for _, sides in groupby(sorted(seeds, key=rounds_short), rounds_short)]
    for _, level in groupby(rest, lambda line: line.rank):
        places.append([(line.entrant,) for line in level])
    return places
