"""One phone's account of a deal, tried at each place in the log where it might belong."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from referee.refusal import Refusal
from referee.rules.entries import Dealt, Entry, Misdeal, TimeCalled
from referee.rules.kinds import AnyDeal
from referee.rules.options import Rules
from referee.rules.replay import Replay, step, waits_for_the_hand
from referee.rules.reseating import moved, seat_moves, with_dealer
from referee.rules.state import Outcome, State
from referee.store.history import History
from referee.store.taps import IN_DOUBT, Tap, TapInLog, people

Choice = Literal["mine", "joined", "both", "earlier"]


class Put(NamedTuple):
    """Write a deal at a place in the log, over the line there if it `replaces`."""

    at: int
    replaces: bool
    outcome: Outcome


class BroughtBack(NamedTuple):
    changes: list[str]  # the other phone's, as the history tells them
    keeping_them: dict[Choice, Put]


def as_last(played: Replay, deal: AnyDeal) -> Put:
    """The deal as the last one, over any that is unfinished. Refuses it if the game is over."""
    if pending := played.pending:
        at = played.pending_at
        return Put(at, True, step(played.state_before(at), _continuing(deal, pending)))
    return Put(len(played.game.entries), False, step(played.state, deal))


def _continuing(deal: AnyDeal, line: Outcome) -> AnyDeal:
    """Another account of the same deal, which keeps its id, its dealer and its auction."""
    return replace(deal.continuing(deal_of(line), len(line.before.seated)), id=line.entry.id)


def tell_the_same(mine: Outcome, theirs: Outcome) -> bool:
    if mine.finished:
        return theirs.finished and mine.agrees_with(theirs)
    return deal_of(theirs).follows_from(deal_of(mine), len(mine.before.seated))


def _in_play(entries: Sequence[Entry], table: State[Rules]) -> Dealt | None:
    """The unfinished deal among them."""
    for entry in entries:
        with suppress(Refusal):
            if isinstance(entry, Dealt) and not step(table, entry).finished:
                return entry
    return None


def deal_of(outcome: Outcome) -> AnyDeal:
    assert isinstance(outcome.entry, AnyDeal)
    return outcome.entry


class Account(TapInLog):
    """A save with its deal."""

    def __init__(self, played: Replay, history: History, tap: Tap, deal: AnyDeal) -> None:
        super().__init__(played, history, tap)
        self.deal = deal
        self._puts: dict[tuple[int, bool], Put] = {}  # one save asks after the same place several times

    def may_be(self, theirs: Outcome) -> bool:
        """Whether a deal that the phone had not seen is worth a question."""
        if self.start is None or self.gap(theirs) <= IN_DOUBT or self._agrees(theirs):
            return True
        one_misdeal = isinstance(self.deal, Misdeal) != isinstance(theirs.entry, Misdeal)
        return not (one_misdeal or self.told_apart(theirs))

    def unlikeness(self, rival: Outcome) -> tuple[bool, bool, datetime.timedelta]:
        """Lowest for the likeliest to be the same deal: one tapped with it, or else one that agrees."""
        gap = self.gap(rival)
        return gap > self.shortest, not self._agrees(rival), min(gap, IN_DOUBT)

    def _agrees(self, line: Outcome) -> bool:
        mine = self.instead_of(line)
        return mine is not None and tell_the_same(mine.outcome, line)

    def completes(self, pending: Outcome) -> bool:
        """Whether the deal is the one in play: it says all that does, and was not over before that began."""
        if self.tapped_well_after(pending):
            return False
        mine = self.instead_of(pending)
        seats = len(pending.before.seated)
        return mine is not None and deal_of(mine.outcome).follows_from(deal_of(pending), seats)

    def brings_back(self, put: Put) -> BroughtBack | None:
        """What it would restore that another phone, unseen, undid or put right in the deal in play."""
        mine, pending = deal_of(put.outcome), self.pending if put.replaces else None
        table = pending.before if pending else self.played.state_before(put.at)
        sheet = deal_of(pending) if pending else type(mine)()
        redealt = put.outcome.before.dealer != table.dealer
        changes: list[str] = []
        undone: list[Dealt] = []
        for event, patch in self.put_right_by_others():
            was, became = (_in_play(entries, table) for entries in (patch.removed, patch.added))
            gone = sheet.lacks(was) if was else set()
            # Its seats as tapped, and as they are now, since the players may have moved before or after.
            if was and gone and not all(gone & deal.lacks(was) for deal in (self.deal, mine)):
                undone.append(was)
            elif not (redealt and (was or became)):
                continue
            changes.insert(0, event.summary)
        if not changes:
            return None
        rest = (with_dealer(put.outcome, table.dealer) if redealt else mine).without(undone, sheet)
        return BroughtBack(changes, self._in_its_place(put, rest) if rest and sheet.lacks(rest) else {})

    def _in_its_place(self, put: Put, rest: Dealt) -> dict[Choice, Put]:
        with suppress(Refusal):
            outcome = step(self.played.state_before(put.at), rest)
            if outcome.finished == put.outcome.finished:
                return {"joined": put._replace(outcome=outcome)}
        return {}

    def just_tapped_by_another(self, mine: Outcome) -> Outcome | None:
        """A deal just like this, which the phone had seen arrive from another a moment before."""
        if not mine.finished:
            return None
        phones: dict[int | None, set[str]] = {}
        for event in self.history:
            if event.finishes_deal and abs(event.at - self.tap.at) <= IN_DOUBT:
                phones.setdefault(event.line, set()).add(event.phone)
        theirs = {line for line, tapping in phones.items() if self.tap.phone not in tapping}
        recent = (line for line in reversed(self.lines) if line.entry.id in theirs)
        return next((line for line in recent if self._agrees(line)), None)

    def before_the_change(self) -> dict[Choice, Put]:
        """The place where the people on the page were still playing, if there is one."""
        for at in reversed(range(self.start or 0, self.place)):
            if waits_for_the_hand(self.lines[at].entry) and self.as_on_the_page(self.lines[at].before):
                with suppress(Refusal):
                    return {} if self.pending else {"earlier": self.put(at)}
        return {}

    def before_time(self) -> dict[Choice, Put]:
        """If time ended the game, this may be the deal that was in play then."""
        last = len(self.played.outcomes) - 1
        return {"earlier": self.put(last)} if isinstance(self.lines[last].entry, TimeCalled) else {}

    def instead_of(self, line: Outcome) -> Put | None:
        try:
            return self.put(self.lines.index(line), replaces=True)
        except Refusal:
            return None

    def put(self, at: int, replaces: bool = False) -> Put:
        """At the place of the deal in play, one that completes it takes that place."""
        if not replaces and self.pending and self.lines[at : at + 1] == (self.pending,):
            replaces = self.completes(self.pending)
        if (at, replaces) not in self._puts:
            self._puts[at, replaces] = self._scored(at, replaces)
        return self._puts[at, replaces]

    def _scored(self, at: int, replaces: bool) -> Put:
        state = self.played.state_before(at)
        deal = self._following_its_players(state)
        if replaces:
            deal = _continuing(self._caught_up(deal, self.lines[at]), self.lines[at])
        put = Put(at, replaces, step(state, deal))
        is_last = all(waits_for_the_hand(line.entry) for line in self.lines[at:])
        if put.outcome.finished or replaces or self.played.over or is_last:
            return put
        # An unfinished deal can only be the last.
        return as_last(self.played, self._caught_up(deal, self.pending) if self.pending else deal)

    def _caught_up(self, deal: AnyDeal, line: Outcome) -> AnyDeal:
        """A page has its own phone's saves, but not another's, nor what an Undo or Redo left."""
        changes = (event for event in self.unseen if event.line in (line.entry.id, None))
        missed = any(event.line is None or event.phone != self.tap.phone for event in changes)
        return deal.caught_up(deal_of(line), len(line.before.seated)) if missed else deal

    def _following_its_players(self, state: State[Rules]) -> AnyDeal:
        """The page's seats may have been put right since, and some of its players may have left."""
        deal, seated = self.deal, self.tap.seated
        if (
            seated is None
            or seated == people(state)
            or not len(set(seated)) == len(seated) == len(state.seated)
        ):
            return deal
        tables = map(people, [state, self.played.opening, *(line.after for line in self.lines)])
        then = max(tables, key=lambda table: len(set(table) & set(seated)))
        moves = seat_moves(seated, then)
        return moved(step(replace(state, dealer=moves.index(state.dealer)), deal), moves)
