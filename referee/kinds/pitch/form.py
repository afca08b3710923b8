"""The form for one hand of Pitch: the bid, then the points or the counts."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self

from msgspec.structs import replace
from wtforms import SelectMultipleField, StringField

from referee.kinds.pitch.engine.auction import Contract, legal_calls
from referee.kinds.pitch.engine.counts import shared_out
from referee.kinds.pitch.engine.hand import ALONE, Hand, HandOutcome
from referee.kinds.pitch.engine.notation import read_bid, read_call
from referee.kinds.pitch.engine.options import Bid, Call, PitchRules
from referee.kinds.pitch.engine.play_hand import play_hand
from referee.kinds.pitch.engine.reawarding import corrected
from referee.kinds.pitch.engine.sentences import took
from referee.kinds.pitch.engine.teams import demand_partner, teams_of
from referee.refusal import Refusal
from referee.rules.cards import SUITS
from referee.rules.kinds import AnyDeal
from referee.rules.replay import Replay
from referee.rules.state import Outcome, State
from referee.rules.tricks.who_took_what import Takings, Team
from referee.web.forms import Fields
from referee.web.short_names import on_first_names
from referee.web.table.forms import one_of, seat_choices
from referee.web.table.tricks_form import FEW_POINTS, TricksForm, point_field
from referee.words import figure


class ScoreForm(TricksForm):
    """With no `by`, it records only the bid. Counts are from the pitcher's point of view."""

    state: State[PitchRules]
    calls: tuple[Call, ...] = ()  # of an auction under way

    @classmethod
    def at_table(cls, played: Replay, asked: Mapping[str, str]) -> Self:
        form, pending = super().at_table(played, asked), played.pending
        hands = (outcome for outcome in reversed(played.finished) if isinstance(outcome, HandOutcome))
        last = next((hand for hand in hands if hand.takings and not hand.play), None)
        if last and last.takings:
            form["by"].data = "count" if last.takings.points is None else "points"
        if pending and isinstance(pending.entry, Hand) and not form["bid"].data:
            form.calls = pending.entry.auction or ()
        form["phase"].data = "result" if form["bid"].data else "auction" if form.calls else "bid"
        for name, value in asked.items():
            if name.startswith(("p-", "checked-")) and name in form:
                form[name].data, form["by"].data = value, "points"
            elif (name, value) in (("by", "points"), ("by", "count"), ("phase", "bid"), ("phase", "auction")):
                form[name].data = value
        return form

    @cached_property
    def called(self) -> bool:
        return self.state.rules.sides == "called"

    @property
    def two_teams(self) -> bool:
        return self.called or super().two_teams

    @property
    def next_calls(self) -> list[Call]:
        return legal_calls(self.state, self.calls)

    def pitching(self, seat: int, bid: Bid) -> str:
        return Contract(seat, bid).pitching(self.state)

    def fields(self) -> Fields:
        state, rules = self.state, self.state.rules
        seats, counts = seat_choices(state), [(count, count) for count in range(rules.top + 1)]
        sides = [(side, state.spoken(side)) for side in state.sides]
        takers = [("us", "the pitcher's side"), ("them", "the defenders")] if self.called else sides
        fields = {
            "phase": StringField(),
            "bidder": one_of("Who won the bid?", seats),
            "bid": one_of("For how much?", [(bid, str(bid).title()) for bid in rules.every_bid]),
            "auction": StringField(),
            "trump": one_of("Trump", SUITS.items()),
            "by": one_of("Result", [("points", "By points"), ("count", "By count"), ("thrown", "Thrown in")]),
            "all_tricks": one_of("All six tricks", [("yes", "Yes"), ("no", "No")]),
            "partner": one_of("Partner", [*seats, (ALONE, "Alone")]),
            "revoke": SelectMultipleField(
                "Who reneged, if anyone?", choices={str(seat): name for seat, name in seats}, coerce=int
            ),
            "ours": one_of("The pitcher's count", counts),
            "rest": one_of("The rest went to", sides),
        }
        for side in ["them"] if self.two_teams else state.sides:
            fields[f"count-{side}"] = one_of("The other side's count", counts)
        for key in rules.points:
            fields[f"p-{key}"] = point_field(key, takers, or_nobody=key not in rules.sure_points)
            # A check settled it, so a count must agree.
            fields[f"checked-{key}"] = one_of("Checked", [("yes", "Yes")])
        return fields

    def values(self, shown: Outcome | None) -> dict[str, object]:
        rules = self.state.rules
        values: dict[str, object] = {"by": "points" if len(rules.points) <= FEW_POINTS else "count"}
        if not (isinstance(shown, HandOutcome) and shown.contract):
            return values
        hand, bidder = shown.entry, shown.contract.bidder
        values |= {"bidder": bidder, "bid": shown.contract.bid, "trump": shown.trump, "revoke": hand.revoke}
        values["partner"] = ALONE if hand.partner == bidder else hand.partner
        values |= {f"p-{key}": "us" if self.called else self.state.side_of(bidder) for key in rules.points}
        if shown.takings:
            return values | self._values_of_takings(
                shown.takings, shown.takings.team_of(self.state.side_of(bidder))
            )
        return values | ({"by": "thrown"} if shown.finished else {})

    def _values_of_takings(self, takings: Takings, ours: int) -> dict[str, object]:
        values: dict[str, object] = {
            "by": "count" if takings.points is None else "points",
            "ours": takings.counts[ours],
        }
        values["all_tricks"] = {True: "yes", False: "no", None: None}[takings.all_tricks]
        for team, count in enumerate(takings.counts):
            if team != ours and not (self.two_teams and sum(takings.counts) == self.state.rules.top):
                values[f"count-{'them' if self.two_teams else team}"] = count
        for key, side in (takings.points or {}).items():
            taker = ("us" if side in takings.teams[ours] else "them") if self.called else side
            values[f"p-{key}"] = "none" if side is None else taker
        return values

    def deal(self, dealer: int | None) -> Hand:
        if calls := (self["auction"].data or "").split():
            return Hand(dealer=dealer, auction=tuple(map(read_call, calls)))
        bidder, by = self.number("bidder"), self["by"].data
        if bidder is None or not self["bid"].data:
            raise Refusal(
                "Say who won the bid, and for how much.", field="bidder" if bidder is None else "bid"
            )
        hand = Hand(
            dealer=dealer, bidder=bidder, bid=read_bid(self["bid"].data), trump=self["trump"].data or None
        )
        if not by:
            return hand
        hand = replace(hand, partner=self._partner(bidder), revoke=tuple(sorted(set(self["revoke"].data))))
        if by == "thrown":
            if not hand.revoke:
                raise Refusal("Say who reneged. For a misdeal, use Misdeal.", field="revoke")
            return hand
        if hand.bid == "smudge":
            hand = replace(hand, all_tricks={"yes": True, "no": False}.get(self["all_tricks"].data))
        side = self.state.side_of(bidder)
        teams = sorted(teams_of(self.state, bidder, hand.partner), key=lambda team: side not in team)
        named = {"us": teams[0][0], "them": teams[1][0], "none": None}
        given = {key: self[f"p-{key}"].data for key in self.state.rules.points if self[f"p-{key}"].data}
        points = {key: named[to] if to in named else int(to) for key, to in given.items()}
        if by == "points":
            return replace(hand, points=points)
        known = {key: to for key, to in points.items() if self[f"checked-{key}"].data}
        hand = replace(hand, taken=shared_out(self.state, teams, self._said(teams), self._rest(side), known))
        self._demand_order(hand)
        return hand

    def _partner(self, bidder: int) -> int | None:
        """The pitcher's own button is hidden, so it can only have been chosen under another pitcher."""
        partner = self.number("partner")
        demand_partner(self.state, bidder, None if partner == bidder else partner)
        return partner

    def _said(self, teams: list[Team]) -> dict[Team, int]:
        names = ["ours", *(f"count-{'them' if self.two_teams else team[0]}" for team in teams[1:])]
        counts = zip(teams, map(self.number, names), strict=True)
        return {team: count for team, count in counts if count is not None}

    def _rest(self, pitchers: int) -> int | None:
        """A count given to a defender who has since become the pitcher is left over, like the rest."""
        rest = self.number("rest")
        return pitchers if rest is None and self.number(f"count-{pitchers}") else rest

    def _demand_order(self, hand: Hand) -> None:
        """Where counts cannot say who won, the form turns to asking for each point."""
        outcome = play_hand(self.state, hand)
        if outcome.neck_and_neck and not (self.state.over or outcome.after.closing):
            self["by"].data = "points"
            for key in self.state.rules.points:
                if not self[f"checked-{key}"].data:
                    self[f"p-{key}"].data = ""
            outcome.demand_order()

    def revised(self, earlier: Outcome) -> AnyDeal:
        hand = super().revised(earlier)
        if hand is earlier.entry or not (isinstance(hand, Hand) and isinstance(earlier, HandOutcome)):
            return hand
        return corrected(self.state, earlier, hand)

    def save_label(self, outcome: Outcome) -> tuple[str, str]:
        if not (isinstance(outcome, HandOutcome) and outcome.contract and (takings := outcome.takings)):
            return super().save_label(outcome)
        after = on_first_names(outcome.after)
        ours = takings.team_of(after.side_of(outcome.contract.bidder))
        verdict = "bid made" if outcome.made else "set"
        pitcher = after.side_of(outcome.contract.bidder)
        standing = f"{after.label(pitcher)} on {figure(after.totals[pitcher])}"
        label = f"{verdict}, {after.score_line if len(after.totals) == 2 else standing}"
        if after.over:
            label = f"{after.headline}, {after.score_line}" if len(after.totals) == 2 else after.headline
        if takings.points is not None and len(takings.points) > FEW_POINTS:
            takings = replace(takings, points=None)
        takers = [
            (after.label(*team), took(takings, index))
            for index, team in sorted(enumerate(takings.teams), key=lambda each: each[0] != ours)
            if index == ours or takings.counts[index] or (takings.points is None and self.two_teams)
        ]
        return label, ("\n" if self.two_teams else " · ").join(f"{who} took {what}" for who, what in takers)
