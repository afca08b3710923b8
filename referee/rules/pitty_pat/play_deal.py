"""One deal of Pitty Pat, as it is recorded and as it came out."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee import limits
from referee.refusal import Refusal
from referee.rules.cards import a_rank
from referee.rules.entries import Dealt
from referee.rules.pitty_pat.options import PittyPatRules
from referee.rules.pitty_pat.turns import DealSoFar, Turn, follow, tell_turns
from referee.rules.state import Outcome, Payment, State
from referee.words import counted, listed


class Deal(Dealt, frozen=True, kw_only=True, tag="deal"):
    """Just the `winner`, or `face_up` and `turns`."""

    winner: int | None = None
    face_up: str | None = None
    turns: tuple[Turn, ...] = ()

    @property
    def counts_from_dealer(self) -> bool:
        return self.face_up is not None

    @property
    def detail(self) -> set[str]:
        return {"turns"} if self.face_up else set()

    def follows_from(self, earlier: Dealt, seats: int) -> bool:
        if not isinstance(earlier, Deal):
            return False
        if self.face_up is None or earlier.face_up is None:
            return True
        return (self.face_up, self.turns[: len(earlier.turns)]) == (earlier.face_up, earlier.turns)


class DealOutcome(Outcome, frozen=True, kw_only=True):
    layout: DealSoFar | None = None
    winner: int | None = None

    @property
    def turns_told(self) -> list[str]:
        """A sentence for the first card and one for each turn, if the deal was followed."""
        deal = self.entry
        if not isinstance(deal, Deal) or deal.face_up is None:
            return []
        return list(tell_turns(self.before, deal.face_up, deal.turns))

    def note(self, side: int) -> str:
        return counted(len(self.layout.pairs[side]), "pair") if self.layout else ""

    def report(self) -> dict[str, object]:
        report = super().report()
        if layout := self.layout:
            report["pairs"] = [len(pairs) for pairs in layout.pairs]
            report["face_up"] = layout.face_up
            report["next_player"] = None if self.finished else self.before.name(layout.player)
        return report


def play_deal(state: State[PittyPatRules], deal: Deal) -> DealOutcome:
    state.check_seats(deal.winner)
    layout = _layout(state, deal)
    winner = layout.winner if layout else deal.winner
    if winner is None:
        why = f"{state.name(state.dealer)} deals, and {state.name(state.left_of(state.dealer))} starts."
        if layout and layout.face_up:
            showing = a_rank(layout.face_up).capitalize()
            why = f"{showing} is showing, and it is {state.name(layout.player)}'s turn."
        return DealOutcome(
            entry=deal, before=state, after=state, title="In play", why=why, finished=False, layout=layout
        )
    name, totals = state.name(winner), state.moved([side == winner for side in state.sides])
    after = replace(state.deal_passed(), totals=totals, scored=state.scored + 1)
    if totals[winner] >= state.rules.target:
        after = replace(
            after, winners=(winner,), ending=f"{name} was first to {counted(state.rules.target, 'deal')}."
        )
    pairs = f" by pairing {listed(map(a_rank, layout.pairs[winner]))}" if layout else ""
    why = f"{name} won the deal{pairs}, and has {totals[winner]} of {state.rules.target}."
    return DealOutcome(
        entry=deal, before=state, after=after, title=f"{name} won", why=why, layout=layout, winner=winner
    )


def _layout(state: State[PittyPatRules], deal: Deal) -> DealSoFar | None:
    if deal.face_up is None:
        if deal.turns:
            raise Refusal("Say which card was turned face up before the first turn.", field="face_up")
        return None
    if not state.rules.standard:
        raise Refusal("A deal can be followed turn by turn only under the standard rules.")
    if len(deal.turns) > limits.MOST_TURNS:
        raise Refusal(f"A deal can have at most {limits.MOST_TURNS} turns.")
    layout = follow(state, deal.face_up, deal.turns)
    if deal.winner is not None and deal.winner != layout.winner:
        name = state.name(deal.winner)
        raise Refusal(f"The turns do not show {name} making three pairs.", player=name, field="winner")
    return layout


def needs(state: State[PittyPatRules], side: int) -> str:
    return f"needs {max(1, state.rules.target - state.totals[side])}"


def pot(outcome: Outcome) -> Payment | None:
    """Everyone antes and the winner takes the pot, where there is one each deal."""
    rules = outcome.before.rules
    if isinstance(rules, PittyPatRules) and rules.stake_per == "deal" and rules.stake and outcome.scored:
        return Payment(rules.stake, (outcome.change.index(1),))
    return None


def moved(outcome: DealOutcome, moves: Sequence[int], in_turn: bool) -> Deal:
    """Turns count from the dealer, so they hold only while the players stay `in_turn`."""
    deal = outcome.entry
    assert isinstance(deal, Deal)
    if not in_turn:
        deal = Deal(winner=outcome.winner)
    return replace(deal, winner=None if deal.winner is None else moves[deal.winner])


def tallies(outcome: DealOutcome) -> list[list[str]]:
    return [["deals", "deals_won"] if change else ["deals"] for change in outcome.change]
