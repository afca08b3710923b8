"""A hand of Pitch as a game file writes it."""

import re
from collections.abc import Mapping
from typing import Any, cast

from msgspec import UNSET, Struct, UnsetType

from referee.refusal import Refusal
from referee.rules.cards import Card, read_card, read_suit
from referee.rules.notation import Seating, present
from referee.rules.options import Total
from referee.rules.pitch.hand import ALONE, Hand
from referee.rules.pitch.options import Bid, Call
from referee.schema import convert


class _Written(Struct, forbid_unknown_fields=True):
    bidder: str | None = None
    bid: Total | str | None = None
    auction: list[Total | str] | None = None
    points: dict[str, str | None] | None = None
    taken: dict[str, Total] | None = None
    tricks: list[str] | None = None
    trump: str | None = None
    all_tricks: bool | None = None
    partner: str | UnsetType | None = UNSET
    revoke: str | list[str] | None = None
    unscored_tricks: list[str] | None = None


def read_call(text: int | str) -> Call:
    word = str(text).strip().lower()
    if re.fullmatch(r"-?[0-9]{1,4}", word):
        return int(word)
    if word not in ("pass", "smudge", "moon"):
        raise Refusal(f"“{text}” is not a call. Use a number, pass, smudge or moon.", field="bid")
    return cast(Call, word)


def read_bid(text: int | str) -> Bid:
    call = read_call(text)
    if call == "pass":
        raise Refusal("A pass cannot win the bid.", field="bid")
    return call


def _read_trick(number: int, text: str) -> tuple[Card, ...]:
    try:
        return tuple(read_card(word) for word in text.replace(",", " ").split())
    except Refusal as refusal:
        raise Refusal(f"In trick {number}, {refusal.message}", trick=number) from None


def _read_tricks(tricks: list[str] | None) -> tuple[tuple[Card, ...], ...] | None:
    return None if tricks is None else tuple(_read_trick(*each) for each in enumerate(tricks, 1))


def _read_partner(name: str | UnsetType | None, seating: Seating) -> int | None:
    if name is UNSET:
        return None
    return ALONE if name is None else seating.seat(name)


def read(data: Mapping[str, Any], seating: Seating) -> Hand:
    hand = convert(data, _Written, "the hand")
    revokers = [hand.revoke] if isinstance(hand.revoke, str) else hand.revoke or []
    points = {key.lower(): seating.seat_or_none(name) for key, name in (hand.points or {}).items()}
    return Hand(
        bidder=seating.seat_or_none(hand.bidder),
        bid=None if hand.bid is None else read_bid(hand.bid),
        auction=None if hand.auction is None else tuple(map(read_call, hand.auction)),
        points=None if hand.points is None else points,
        taken=None if hand.taken is None else seating.by_seat(hand.taken),
        tricks=_read_tricks(hand.tricks),
        trump=None if hand.trump is None else read_suit(hand.trump),
        all_tricks=hand.all_tricks,
        partner=_read_partner(hand.partner, seating),
        revoke=tuple(sorted({seating.seat(name) for name in revokers})),
        unscored_tricks=_read_tricks(hand.unscored_tricks),
    )


def write(hand: Hand, seating: Seating) -> dict[str, Any]:
    written = present(
        bidder=seating.name(hand.bidder),
        bid=hand.bid,
        auction=hand.auction,
        points=hand.points and {key: seating.name(seat) for key, seat in hand.points.items()},
        taken=hand.taken and seating.by_name(hand.taken),
        tricks=hand.tricks and [" ".join(trick) for trick in hand.tricks],
        trump=hand.trump,
        all_tricks=hand.all_tricks,
        revoke=[seating.name(seat) for seat in hand.revoke] or None,
        unscored_tricks=hand.unscored_tricks and [" ".join(trick) for trick in hand.unscored_tricks],
    )
    if hand.partner is not None:
        written["partner"] = None if hand.partner == ALONE else seating.name(hand.partner)
    return written
