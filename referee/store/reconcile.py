"""Where a save from the table belongs, whatever other phones have done since its page was drawn.

A pure function of the log, its history, and the save with the time it was tapped.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from referee.refusal import Refusal
from referee.rules.kinds import AnyDeal
from referee.rules.options import Rules
from referee.rules.replay import Replay, step
from referee.rules.state import Outcome, State
from referee.store.accounts import Account, Choice, Put, deal_of, tell_the_same
from referee.store.history import History
from referee.store.taps import Tap, TapInLog


class Same(NamedTuple):
    """The sheet already says this."""

    theirs: Outcome
    finished: bool  # the save is the whole deal, and not only its bid


Doubt = Literal["differs", "alike", "repeat", "removed", "undone", "adrift", "people", "over"]


class Ask(NamedTuple):
    """A person must choose: one of the `choices`, or to leave the save out."""

    doubt: Doubt
    mine: Outcome
    choices: Mapping[Choice, Put]
    theirs: Outcome | None = None
    changes: Sequence[str] = ()  # another phone's, which this save would take back

    def answers(self, version: int) -> dict[Choice, str]:
        """What each button sends. It lapses if the sheet, or the save's place on it, changes."""
        return {choice: f"{choice} {version} {put.at}" for choice, put in self.choices.items()}


def reconcile(played: Replay, history: History, tap: Tap, deal: AnyDeal) -> Put | Same | Ask:
    """Raises Refusal if the rules do not allow the deal."""
    log = Account(played, history, tap, deal)
    put = log.put(log.place)
    mine = put.outcome
    over = played.over and put.at >= len(played.outcomes)
    both: dict[Choice, Put] = {} if over and not mine.finished else {"both": put}

    if rivals := [theirs for theirs in log.unseen_deals() if log.may_be(theirs)]:
        return _against(log, min(rivals, key=log.unlikeness), put, both)
    if over and not mine.finished:
        step(played.state, deal)  # refuses it, saying who won
    if over:
        return Ask("over", mine, both | log.before_time())
    if log.start is None:
        return Ask("adrift", mine, both)
    pending = log.pending
    if pending and not (log.completes(pending) or log.well_before(mine, pending)):
        if log.touched_by_another(pending) or _joined(log.instead_of(pending), pending):
            return _against(log, pending, put, both)
        put = log.put(log.lines.index(pending), replaces=True)  # its own bid, changed
        both = {"both": put}
    if log.removed_unseen(mine):
        return Ask("removed", mine, both)
    same_people = log.as_on_the_page(mine.before)
    if back := log.brings_back(put):
        choices = {"mine": put, **back.keeping_them, **({} if same_people else log.before_the_change())}
        return Ask("undone", put.outcome, choices, pending if put.replaces else None, back.changes)
    if not same_people:
        return Ask("people", put.outcome, both | log.before_the_change())
    if repeated := log.just_tapped_by_another(mine):
        return Ask("repeat", mine, both, repeated)
    return put


def state_for(played: Replay, history: History, tap: Tap) -> State[Rules]:
    """The table that a save's fields are read against."""
    return played.state_before(TapInLog(played, history, tap).place)


def passes_over(played: Replay, history: History, tap: Tap, theirs: Outcome) -> bool:
    """Whether the phone's next saves go after a deal that it has agreed this one was.

    Not if that was tapped well after this one, since those saves may belong in between.
    """
    log = TapInLog(played, history, tap)
    return theirs in log.unseen_deals() and not log.tapped_well_after(theirs)


def _against(log: Account, theirs: Outcome, put: Put, both: dict[Choice, Put]) -> Same | Ask:
    """The sheet has another phone's account of what may be the same deal."""
    mine = log.instead_of(theirs)
    if mine is None:
        return Ask("differs", put.outcome, both, theirs)
    alike = tell_the_same(mine.outcome, theirs)
    adds_nothing = alike and (not mine.outcome.finished or log.deal.detail <= deal_of(theirs).detail)
    if adds_nothing and log.start is not None and log.tapped_with(theirs, finished=mine.outcome.finished):
        return Same(theirs, mine.outcome.finished)
    replaceable = not adds_nothing and (mine.outcome.finished or not theirs.finished)
    if not (mine.outcome.finished or theirs.finished):
        both = {}  # only one deal can be in play
    instead: dict[Choice, Put] = {"mine": mine} if replaceable else {}
    return Ask("alike" if alike else "differs", put.outcome, instead | _joined(mine, theirs) | both, theirs)


def _joined(mine: Put | None, theirs: Outcome) -> dict[Choice, Put]:
    """If each account has something that the other lacks, and one deal can have had both."""
    with suppress(Refusal):
        if mine and (deal := deal_of(mine.outcome).joined(deal_of(theirs))):
            outcome = step(theirs.before, deal)
            if not (outcome.agrees_with(theirs) or outcome.agrees_with(mine.outcome)):
                return {"joined": mine._replace(outcome=outcome)}
    return {}
