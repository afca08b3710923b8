"""The lines of a game's log that every game shares. Entries name seats, never people."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="is"):
    """One line of the log."""

    id: int = 0  # lasts as long as the line, wherever it moves; given when the game is stored


class Dealt(Entry, frozen=True, kw_only=True):
    """A line for which cards were dealt. With only a dealer, it waits for the rest."""

    dealer: int | None = None  # overrides the rotation

    @property
    def counts_from_dealer(self) -> bool:
        """Whether it names seats by their turn after the dealer."""
        return False

    @property
    def begun(self) -> bool:
        """Whether it says anything but who deals."""
        return self != type(self)(id=self.id, dealer=self.dealer)

    @property
    def detail(self) -> set[str]:
        """What it records beyond the result, such as "cards"."""
        return set()

    def pinned(self, dealer: int) -> Self:
        """Keeps its meaning when an earlier hand is inserted or deleted."""
        return replace(self, dealer=dealer) if self.counts_from_dealer else self

    def continuing(self, earlier: "Dealt", seats: int) -> Self:
        """With whatever an earlier account of the same deal recorded and this one leaves out."""
        return self if self.dealer is not None else replace(self, dealer=earlier.dealer)

    def caught_up(self, missed: "Dealt", seats: int) -> Self:
        """With what it leaves out only because its phone had not seen the other account."""
        return self

    def follows_from(self, earlier: "Dealt", seats: int) -> bool:
        """Whether this says everything the earlier, unfinished account does."""
        return True

    def lacks(self, other: "Dealt") -> set[str]:
        """What another account says and this does not, but for its dealer and trump. A list may run on."""
        blank, missing = type(other)(), set()
        for name in set(other.__struct_fields__) - {"id", "dealer", "trump"}:
            said, ours = getattr(other, name), getattr(self, name, None)
            ours = ours[: len(said)] if isinstance(said, tuple) and ours else ours
            if said not in (ours, getattr(blank, name)):
                missing.add(name)
        return missing

    def without(self, undone: Sequence["Dealt"], left: "Dealt") -> Self | None:
        """With only what is `left` of those accounts. None if a list runs on, since its seats would shift."""
        names = {name for each in undone for name in left.lacks(each)}
        if all(getattr(self, name) in [getattr(each, name) for each in undone] for name in names):
            return replace(self, **{name: getattr(left, name) for name in names})
        return None

    def joined(self, other: "Dealt") -> "Dealt | None":
        """With all that another account of the same deal says, in a game whose deals score piece by piece."""
        return None


class Misdeal(Dealt, frozen=True, kw_only=True, tag="misdeal"):
    pass


class Adjustment(Entry, frozen=True, kw_only=True, tag="adjust"):
    by: dict[int, int]  # a seat of each side that moves, to how far
    reason: str = ""


class Takeover(Entry, frozen=True, kw_only=True, tag="takeover"):
    seat: int
    player: int


class TimeCalled(Entry, frozen=True, kw_only=True, tag="time"):
    """From here the totals decide the game."""
