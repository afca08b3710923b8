"""The one place that knows which module referees which kind of game."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from referee.rules.entries import Adjustment, Misdeal, RuleChange, Takeover
from referee.rules.notation import NotationOfDeals
from referee.rules.pitch import finish, reseating
from referee.rules.pitch import notation as pitch_notation
from referee.rules.pitch import play_hand as pitch
from referee.rules.pitch.hand import Hand
from referee.rules.pitch.options import PitchRules
from referee.rules.pitty_pat import notation as pitty_pat_notation
from referee.rules.pitty_pat import play_deal as pitty_pat
from referee.rules.pitty_pat.options import PittyPatRules
from referee.rules.pitty_pat.play_deal import Deal
from referee.rules.state import Outcome, Payment, State

AnyDeal = Hand | Deal | Misdeal
AnyEntry = AnyDeal | Adjustment | Takeover | RuleChange


class Kind(NamedTuple):
    name: str
    deal: type[Hand | Deal]
    play: Callable[[State[Any], Any], Outcome]
    needs: Callable[[State[Any], int], str]
    payment: Callable[[Outcome], Payment | None]
    moved: Callable[[Any, Sequence[int], bool], Hand | Deal]
    notation: NotationOfDeals


KINDS = {
    PitchRules.kind: Kind(
        "Pitch", Hand, pitch.play_hand, finish.needs, pitch.set_paid, reseating.moved, pitch_notation
    ),
    PittyPatRules.kind: Kind(
        "Pitty Pat",
        Deal,
        pitty_pat.play_deal,
        pitty_pat.needs,
        pitty_pat.pot,
        pitty_pat.moved,
        pitty_pat_notation,
    ),
}
