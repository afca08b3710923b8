"""The hand a dispute is about, in play or already scored, and putting a new account of it on the sheet."""

from dataclasses import dataclass
from typing import NamedTuple, NoReturn, cast

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.options import Rules
from referee.rules.pitch.auction import Contract
from referee.rules.pitch.hand import Hand, HandOutcome
from referee.rules.pitch.options import PitchRules
from referee.rules.refusal import Refusal
from referee.rules.replay import Replay, step
from referee.rules.state import Outcome, State
from referee.store import changes
from referee.store.db import db
from referee.store.games import StoredGame
from referee.web import access
from referee.web.correcting import consequences, correct
from referee.web.forms import author
from referee.web.landing import answer, land, seating


def pitch_only(rules: Rules) -> PitchRules:
    if not isinstance(rules, PitchRules):
        abort(404, "That is for Pitch, and this game has no bids or tricks.")
    return rules


def _changed(*_: object) -> NoReturn:
    raise Refusal("The hand changed while this page was open. Check it, then save again.")


class Offer(NamedTuple):
    """What a new account of a hand would do, or why it cannot be taken."""

    outcome: Outcome | None = None
    after: Replay | None = None
    news: tuple[str, ...] = ()
    same: bool = False  # as the sheet has now
    refusal: str = ""


@dataclass(frozen=True)
class Disputed:
    game: StoredGame
    number: int  # in the log, from 1
    outcome: HandOutcome
    contract: Contract

    @property
    def state(self) -> State[PitchRules]:
        return cast(State[PitchRules], self.outcome.before)

    @property
    def entry(self) -> Hand:
        return cast(Hand, self.outcome.entry)

    @property
    def scored(self) -> bool:
        """A page drawn while the hand was in play still saves it as one, so that a clash is noticed."""
        return self.outcome.finished and "follows" not in request.form

    @property
    def name(self) -> str:
        return f"hand {self.state.scored + 1}" if self.scored else "the hand in play"

    @property
    def identity(self) -> str:
        """Changes if this place in the log comes to hold another pitcher's hand."""
        return f"{self.game.row.slug}.{self.number}.{self.contract.bidder}"

    @property
    def seats(self) -> str:
        return " ".join(seating(self.game.played))

    @property
    def home(self) -> str:
        slug = self.game.row.slug
        if self.number >= len(self.game.played.finished):
            return url_for("table.page", slug=slug)
        return url_for("sheet.page", slug=slug, _anchor=f"hand-{self.number}")

    @property
    def previous(self) -> "Disputed | None":
        return last_scored(self.game)

    def offer(self, hand: Hand) -> Offer:
        played, hand = self.game.played, self._whole(hand)
        try:
            outcome = step(self.state, hand)
            if hand != self.entry:
                cast(HandOutcome, outcome).demand_order()
            after = self.game.trial(played.game.spliced(self.number - 1, 1, hand))
        except Refusal as refusal:
            return Offer(refusal=refusal.message)
        return Offer(outcome, after, tuple(consequences(played, after)), same=hand == self.entry)

    def save(self, hand: Hand | None, summary: str) -> ResponseReturnValue:
        """Answer the form of `offer` in cards/_offer.html. A refusal goes back to the page it was on."""
        game = access.game_to_change(self.game.row.slug) if self.scored else self.game
        if changes.with_key(game, author().key):
            return redirect(self.home, 303)
        try:
            if hand is None or request.form.get("identity") != self.identity:
                # The outbox would take a redirect to mean that the hand had landed.
                return answer(game, _changed) if access.is_poll() else _changed()
            if not self.scored:
                return land(game, hand)
            changed = game.played.game.spliced(self.number - 1, 1, self._whole(hand))
            return correct(game, changed, f"{self.name.capitalize()}: {summary}", then=self.home)
        except Refusal as refusal:
            db.session.rollback()
            flash(refusal.message)
            return redirect(request.full_path, 303)

    def _whole(self, hand: Hand) -> Hand:
        return hand.continuing(self.entry, len(self.state.seated))


def hand_numbered(game: StoredGame, number: int) -> Disputed | None:
    """None unless that entry is a hand with a pitcher."""
    outcomes = game.played.outcomes
    outcome = outcomes[number - 1] if 0 < number <= len(outcomes) else None
    if isinstance(outcome, HandOutcome) and outcome.contract:
        return Disputed(game, number, outcome, outcome.contract)
    return None


def demand_hand(game: StoredGame, number: int) -> Disputed:
    found = hand_numbered(game, number)
    if found is None:
        abort(404, "The sheet has no hand with a bid in that place. It may have been undone.")
    return found


def in_play(game: StoredGame) -> Disputed | None:
    return hand_numbered(game, len(game.played.finished) + 1)


def last_scored(game: StoredGame) -> Disputed | None:
    hands = (hand_numbered(game, number) for number in range(len(game.played.finished), 0, -1))
    return next(filter(None, hands), None)


def disputed(game: StoredGame | None) -> Disputed | None:
    """The one in ?hand=, or else the hand in play, or else the one just scored."""
    if game is None:
        return None
    if "hand" in request.args:
        return demand_hand(game, request.args.get("hand", 0, type=int))
    return in_play(game) or last_scored(game)
