"""Points count one at a time, and the first side to the target wins."""

from collections.abc import Sequence
from itertools import accumulate

from referee.rules.options import Rules
from referee.rules.state import State
from referee.rules.tricks.who_took_what import Team


def first_out(
    state: State[Rules], sides: Sequence[int], points: Sequence[tuple[Team, int]]
) -> tuple[int, Team]:
    """The place among `points` (each one's takers and value) at which any of `sides` is out, and who is.

    The place is -1 for sides that were there already, and past the end if these points put nobody out.
    """

    def arrival(side: int) -> int:
        totals = accumulate(
            (value if side in team else 0 for team, value in points), initial=state.totals[side]
        )
        return next((at for at, total in enumerate(totals, -1) if total >= state.rules.target), len(points))

    first = min(map(arrival, sides))
    return first, tuple(side for side in sides if arrival(side) == first)
