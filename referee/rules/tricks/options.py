"""What the rules of any game of tricks must say."""

from typing import TYPE_CHECKING, Literal

from referee.rules.options import Rules
from referee.rules.tricks.points import worth

Follow = Literal["follow_or_trump", "must_follow", "anything", "trumps_only"]


class TrickRules(Rules, frozen=True, kw_only=True):
    if TYPE_CHECKING:  # a kind makes each of these an option, or fixes it as a plain class attribute
        points: tuple[str, ...]
        low: Literal["captor", "holder"]
        deuce_only: bool
        draw: bool
        first_lead: Literal["trump", "any"]
        follow: Follow

    @property
    def top(self) -> int:
        """All the points in a hand."""
        return worth(self.points)

    @property
    def scored_by(self) -> tuple[str, ...]:
        return tuple(sorted(self.points))

    @property
    def sure_points(self) -> tuple[str, ...]:
        """The points that must go to somebody, because a trump is always led."""
        if self.first_lead == "any":
            return ()
        sure = ("high",) if self.deuce_only else ("high", "low")
        return tuple(key for key in sure if key in self.points)

    @property
    def can_renege(self) -> bool:
        return self.follow != "anything"

    @property
    def must_name_trump(self) -> bool:
        return self.draw or self.first_lead == "any"
