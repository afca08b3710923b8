"""What the forms of all games of tricks share: a row of takers for each point."""

from collections.abc import Iterable
from functools import cached_property

from wtforms import RadioField

from referee.rules.state import State
from referee.rules.tricks.options import TrickRules
from referee.rules.tricks.points import POINTS
from referee.web.table.forms import DealForm, one_of
from referee.words import listed

FEW_POINTS = 5  # with more, tables say "we got 7"
NOBODY = {"game": "Tied", "high": "Nobody", "low": "Nobody"}


def point_field(key: str, takers: Iterable[tuple[object, str]], or_nobody: bool) -> RadioField:
    nobody = [("none", NOBODY.get(key, "Not out"))] if or_nobody else []
    return one_of(POINTS[key].name, [*takers, *nobody])


class TricksForm(DealForm):
    """Its fields `p-high` and so on are drawn by table/_points.html."""

    state: State[TrickRules]

    @property
    def two_teams(self) -> bool:
        return len(self.state.totals) == 2

    @property
    def layout(self) -> str:
        """How tightly the rows are packed, as a class of the table's styles."""
        dense = len(self.state.rules.points) > FEW_POINTS
        if self.two_teams:
            return "dense" if dense else "two"
        return "many" if dense or len(self.state.totals) > 3 else "few"

    @property
    def wordy(self) -> bool:
        """Whether a side's button needs smaller letters."""
        return max(map(len, self.labels.values())) > 17

    @cached_property
    def labels(self) -> dict[str, str]:
        """For each side's buttons, by its value in the form."""
        state, few = self.state, len(self.state.seated) <= 4
        letters = {"two": 11 if few else 7, "few": 9, "many": max(6, 12 - len(state.totals)), "dense": 6}
        short = self.short_names(letters[self.layout])
        sides = ([short[seat] for seat in state.seats_of(side)] for side in state.sides)
        joined = (listed(names, "&") if self.two_teams else " ".join(names) for names in sides)
        return {"us": "Pitcher", "them": "Others"} | {str(side): label for side, label in enumerate(joined)}
