"""What a ruling's template may mention: a table's options, and what the engine derives from them."""

from typing import Any

from msgspec.structs import asdict

from referee.rules.kinds import per_kind
from referee.rules.options import Rules
from referee.rules.presets import PRESETS
from referee.rulings.book.parts import cards_dealt, player_counts

_FACTS = per_kind("referee.rulings.{}:facts")


def facts_of(rules: Rules) -> dict[str, Any]:
    own: dict[str, Any] = _FACTS[rules.kind](rules)
    common = {
        "game": PRESETS[rules.preset],
        "dealt": cards_dealt(rules),
        "player_counts": player_counts(rules),
    }
    return asdict(rules) | common | own
