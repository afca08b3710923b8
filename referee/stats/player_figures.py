"""One player's hands, added up. Each figure comes with the number of hands that recorded it."""

from collections import Counter, defaultdict
from typing import NamedTuple

import msgspec
from sqlalchemy import Select, select

from referee.rules.tricks.points import POINTS
from referee.stats.scope import Scope
from referee.store.db import db
from referee.store.models import Player, ResultRow, SeatRow
from referee.store.variants import Variant, read_variant

TABLE_GAMES = 500  # enough for an average, and quick to add up however long the history
UNCHOSEN = ("stuck", "dealer")

_read_tally = msgspec.json.Decoder(dict[str, int]).decode


class Figure(NamedTuple):
    label: str
    key: str  # of the tally, which finds the games behind it
    times: int
    out_of: int
    among: str  # what `out_of` counts


# By key: its label, the key it is out of, and what that counts.
FIGURES = {
    "deals_won": ("Deals won", "deals", "deals played"),
    "bids": ("Won the bid", "hands", "hands played"),
    "made": ("Made the bid", "bids", "bids won"),
    "sets": ("Was set", "bids", "bids won"),
    "made:smudge": ("Smudges made", "bid:smudge", "smudges bid"),
    "made:moon": ("Moons made", "bid:moon", "moons shot"),
    "steals": ("Stole the bid", "dealt", "deals with a recorded auction"),
    "stuck": ("Was stuck", "dealt", "deals with a recorded auction"),
    "sets_dealt": ("Sets dealt", "defended", "hands defended"),
    "turn_ups": ("Turned up a score", "own_deals", "hands dealt"),
    "gifts": ("Gave one", "own_deals", "hands dealt"),
    "runs": ("Ran the cards", "own_deals", "hands dealt"),
    "hang_jacks": ("Hung the jack", "jacks_at_risk", "hands with the jack in play"),
    "hanged": ("Had the jack hung", "jacks_at_risk", "hands with the jack in play"),
    "reneges": ("Reneged", "hands", "hands played"),
}


class Size(NamedTuple):
    """The bids of one size."""

    bid: str  # or 'stuck', or 'dealer' for a dealer's bid that may have been stuck or chosen
    won: int
    made: int
    net: int  # points

    @property
    def each(self) -> float:
        return self.net / self.won

    @property
    def share(self) -> float:
        return self.made / self.won


class Profile(NamedTuple):
    by_variant: dict[Variant, Counter[str]]  # most hands first
    tally: Counter[str]

    @property
    def main(self) -> Variant | None:
        """The variant with most hands. A game known only by its result has none, and so no part here."""
        return next(iter(self.by_variant), None)

    @property
    def has_bids(self) -> bool:
        return any(variant.kind == "pitch" for variant in self.by_variant)

    @property
    def figures(self) -> list[Figure]:
        """Those that any hand recorded."""
        return [
            Figure(label, key, self.tally[key], self.tally[out_of], among)
            for key, (label, out_of, among) in FIGURES.items()
            if self.tally[out_of] and (key != "bids" or self.has_bids)
        ]

    @property
    def points(self) -> list[Figure]:
        return [
            Figure(point.name, f"took:{key}", self.tally[f"took:{key}"], out, "hands")
            for key, point in POINTS.items()
            if (out := self.tally[f"out:{key}"])
        ]

    @property
    def sizes(self) -> dict[Variant, list[Size]]:
        """By variant, since 4 is everything in one game and the least in another."""
        return {variant: _sizes(tally) for variant, tally in self.by_variant.items() if tally["bids"]}


def size_of(tally: Counter[str], bid: str) -> Size:
    return Size(bid, tally[f"bid:{bid}"], tally[f"made:{bid}"], tally[f"up:{bid}"] - tally[f"down:{bid}"])


def _sizes(tally: Counter[str]) -> list[Size]:
    bids = [key.removeprefix("bid:") for key in tally if key.startswith("bid:")]
    # By length, which puts 10 after 9 and the named bids after those.
    bids.sort(key=lambda bid: (bid in UNCHOSEN, len(bid), bid))
    return [size_of(tally, bid) for bid in bids]


def profile(scope: Scope, player_id: int) -> Profile:
    return _added_up(select(SeatRow.variant, SeatRow.tally).where(*scope.seats(player_id)))


def table_tally(scope: Scope, variant: Variant) -> Counter[str]:
    """Everyone's hands together, in the latest `TABLE_GAMES` that were scored hand by hand."""
    scored = (*scope._replace(variants=(variant.key,)).results(), ResultRow.hands > 0)
    latest = (
        select(ResultRow.game_id).where(*scored).order_by(ResultRow.date.desc(), ResultRow.game_id.desc())
    )
    seats = select(SeatRow.variant, SeatRow.tally).where(SeatRow.game_id.in_(latest.limit(TABLE_GAMES)))
    if not scope.guests:
        seats = seats.where(SeatRow.player_id.not_in(select(Player.id).where(Player.guest)))
    return _added_up(seats).tally


def _added_up(seats: Select[str, str]) -> Profile:
    sums: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for variant, tally in db.session.connection().execute(seats).all():
        summed = sums[variant]
        for key, count in _read_tally(tally).items():
            summed[key] += count
    keys = sorted(sums, key=lambda key: (-sums[key].get("hands", sums[key].get("deals", 0)), key))
    by_variant = {read_variant(key): Counter(sums[key]) for key in keys if sums[key]}
    return Profile(by_variant, sum(by_variant.values(), Counter()))
