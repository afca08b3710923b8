"""Who deals first in a rematch."""

from collections.abc import Sequence

from referee.rules.options import Rules
from referee.rules.state import State


def dealer_after(ended: State[Rules], names: Sequence[str]) -> int:
    """The seat left of whoever dealt last, wherever they sit now; if they have gone, left of their chair."""
    chair = ended.left_of(ended.dealer, -1)
    dealt = ended.name(chair)
    return ((names.index(dealt) if dealt in names else min(chair, len(names) - 1)) + 1) % len(names)
