"""What a ruling's template may mention: a table's options, and what the engine derives from them."""

from functools import partial, singledispatch
from typing import Any

from msgspec.structs import asdict

from referee.rules.cards import rank_name
from referee.rules.options import Rules
from referee.rules.pitch.options import PitchRules
from referee.rules.pitch.scoring import at_risk
from referee.rules.presets import PRESETS
from referee.rules.tricks.points import POINTS, pack, trump_order
from referee.rulings.book.parts import cards_dealt, game_values, player_counts

_ANY_SUIT = "S"


def facts_of(rules: Rules) -> dict[str, Any]:
    common = {
        "game": PRESETS[rules.preset],
        "dealt": cards_dealt(rules),
        "player_counts": player_counts(rules),
    }
    return asdict(rules) | common | _derived(rules)


@singledispatch
def _derived(rules: Rules) -> dict[str, Any]:
    return {}


@_derived.register
def _(rules: PitchRules) -> dict[str, Any]:
    points = [POINTS[key] for key in rules.points]
    named = {point.card(_ANY_SUIT): point.name.lower() for point in points if point.off or point.joker}
    return {
        "top": rules.top,
        "bids": rules.bids,
        "at_risk": partial(at_risk, rules),
        "pack_size": len(pack(rules.points)),
        "point_names": [p.name if p.value == 1 else f"{p.name} ({p.value})" for p in points],
        "counting_order": [point.name for point in points],
        "trumps": [named.get(card) or rank_name(card[0]) for card in trump_order(rules.points, _ANY_SUIT)],
        "game_values": game_values(),
    }
