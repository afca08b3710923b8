"""The disputes most likely at this moment of a game, offered before anything is typed."""

from collections.abc import Iterator
from functools import singledispatch
from typing import cast

from referee.rules.entries import Misdeal
from referee.rules.options import Rules
from referee.rules.pitch.finish import short_by
from referee.rules.pitch.hand import HandOutcome
from referee.rules.pitch.options import PitchRules
from referee.rules.pitty_pat.options import PittyPatRules
from referee.rules.replay import Replay
from referee.rules.state import State
from referee.rulings.ruling import Ruling, in_play, ruling

MOST = 4


def likely(rules: Rules, played: Replay | None) -> list[Ruling]:
    keys = [key for key in dict.fromkeys(_disputes(rules, played)) if in_play(rules, key)]
    return [ruling(rules, key) for key in keys[:MOST]]


@singledispatch
def _disputes(rules: Rules, played: Replay | None) -> Iterator[str]:
    raise NotImplementedError


@_disputes.register
def _(rules: PitchRules, played: Replay | None) -> Iterator[str]:
    if played is None:
        yield from ("follow-suit", "low", "going-out", "revoke")
        return
    state = cast(State[PitchRules], played.now)
    last = played.pending or (played.outcomes[-1] if played.outcomes else None)
    contract = last.contract if isinstance(last, HandOutcome) else None
    if contract and contract.bid == rules.bids[-1]:
        yield from ("smudge", "moon")
    close = sum(short_by(state, side) <= rules.top for side in state.sides)
    if played.over or (close and state.scored and not rules.hands):
        yield from ("going-out", "both-out")[: max(1, close)]
    if played.over:
        yield from ("wrong-score", "revoke", "target")
    elif played.pending and contract:
        yield from ("out-of-trumps", "follow-suit", "revoke", "off-jack", "low", "game-point", "jack")
    else:
        if last is None:
            yield from ("first-dealer", "deal")
        elif isinstance(last.entry, Misdeal):
            yield "misdeal"
        elif isinstance(last, HandOutcome) and last.set_sides:
            yield "in-the-hole" if min(state.totals) < 0 else "set"
        elif contract:
            yield "game-tie"
        yield from ("dealer-steal", "all-pass", "misdeal", "bidding")


@_disputes.register
def _(rules: PittyPatRules, played: Replay | None) -> Iterator[str]:
    if played and played.over:
        yield from ("pp-win", "pp-stakes")
    elif played and played.pending:
        yield from ("pp-no-match", "pp-stock", "pp-stuck")
    elif played and not played.outcomes:
        yield "pp-deal"
    yield from ("pp-pair-in-hand", "pp-claim", "pp-turn", "pp-win")
