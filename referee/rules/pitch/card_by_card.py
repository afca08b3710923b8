"""A hand of Pitch entered one card at a time, and what must be asked before it scores."""

from dataclasses import dataclass

from referee.rules.pitch.auction import Contract
from referee.rules.pitch.hand import Hand
from referee.rules.pitch.options import PitchRules
from referee.rules.state import State
from referee.rules.tricks.so_far import TricksSoFar


@dataclass(frozen=True)
class CardByCard(TricksSoFar):
    state: State[PitchRules]
    contract: Contract
    partner: int | None = None

    @property
    def leader(self) -> int:
        return self.contract.bidder

    @property
    def needs_partner(self) -> bool:
        return self.over and self.state.rules.sides == "called" and self.partner is None

    @property
    def hand(self) -> Hand | None:
        """The entry to record, once nothing is left to ask."""
        if not self.over or self.doubt or self.needs_partner:
            return None
        return Hand(
            bidder=self.contract.bidder,
            bid=self.contract.bid,
            tricks=None if self.thrown_in else self.tricks,
            unscored_tricks=self.tricks if self.thrown_in else None,
            trump=self.named_trump,
            partner=self.partner,
            revoke=tuple(sorted(self.reneged)),
        )
