"""What a phone knew when it saved, and how that stands to the log as it is now."""

import datetime
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from msgspec import DecodeError

from referee.rules.entries import Dealt
from referee.rules.options import Rules
from referee.rules.replay import Replay, waits_for_the_hand
from referee.rules.state import Outcome, State
from referee.store.history import Event, History, since
from referee.store.patches import Patch, read_patch
from referee.words import name_key

# Two phones that tap the like within this may well mean one deal, so the second is asked.
IN_DOUBT = datetime.timedelta(seconds=90)
NEVER = datetime.timedelta.max


class Tap(NamedTuple):
    """What a phone knew when it saved."""

    phone: str
    at: datetime.datetime
    seen: int  # the version of the game on its page
    last_deal: int | None  # the id of the deal before this one, 0 at the start, or None if that is unknown
    seated: tuple[int, ...] | None = None  # as `people` gave them for its page
    sides: int | None = None
    points: int | None = None  # as `points_played` gave them
    began: datetime.datetime | None = None  # when its bid was tapped, if that was never sent
    next_at: datetime.datetime | None = None  # when the deal that waits behind it was tapped


def people(state: State[Rules]) -> tuple[int, ...]:
    """A number for the name in each seat. Unlike a player's id, it is the same after a restore."""
    return tuple([_number_of(state.names[player]) for player in state.seated])


@lru_cache(maxsize=1024)
def _number_of(name: str) -> int:
    return zlib.crc32(name_key(name).encode())


def points_played(state: State[Rules]) -> int:
    """A number for what a deal is scored by, since "we took 3" leaves the others more if a point is added."""
    return zlib.crc32(repr(state.rules.scored_by).encode())


class TapInLog:
    """The log as it bears on one save, whatever deal that holds."""

    def __init__(self, played: Replay, history: History, tap: Tap) -> None:
        self.played, self.history, self.tap, self.lines = played, history, tap, played.lines
        self.unseen = since(history, tap.seen)
        self.pending = next((line for line in self.lines if not line.finished), None)
        self.shortest = datetime.timedelta(seconds=played.state.rules.shortest_deal)
        # The first place after the deal that the save follows. None if that deal has gone.
        places = {0: 0} | {line.entry.id: at for at, line in enumerate(self.lines, 1) if line.finished}
        self.start = None if tap.last_deal is None else places.get(tap.last_deal)
        self.place = self._in_order_tapped()

    def _in_order_tapped(self) -> int:
        """Before whatever this phone had not seen that was tapped later, and before the deal in play."""
        for at in range(self.start or 0, len(self.lines)):
            line = self.lines[at]
            taps = self._results(line) or self._events(line)[:1]
            # A takeover or a change of rules waits for a hand that has been bid.
            tapped = (waits_for_the_hand(line.entry) and self.tap.began) or self.tap.at
            if not line.finished or (taps and taps[0].version > self.tap.seen and taps[0].at > tapped):
                return at
        return len(self.lines)

    def _events(self, line: Outcome) -> list[Event]:
        return [event for event in self.history if event.line == line.entry.id]

    def _results(self, line: Outcome) -> list[Event]:
        return [event for event in self._events(line) if event.finishes_deal]

    def gap(self, line: Outcome) -> datetime.timedelta:
        taps = (event for event in self._results(line) if event.standing != "receipt")
        return min((abs(event.at - self.tap.at) for event in taps), default=NEVER)

    def unseen_deals(self) -> list[Outcome]:
        """Finished deals that the phone did not know of."""
        dealt = [line for line in self.lines[self.start :] if line.finished and isinstance(line.entry, Dealt)]
        if self.start is not None:
            return dealt
        theirs = {
            event.line for event in self.unseen if event.finishes_deal and event.phone != self.tap.phone
        }
        return [line for line in dealt if line.entry.id in theirs]

    def well_before(self, mine: Outcome, pending: Outcome) -> bool:
        """Whether this is one more of a run of deals that were over before the one in play began."""
        return mine.finished and self.told_apart(pending)

    def told_apart(self, theirs: Outcome) -> bool:
        """Whether the phone's next deal too came before theirs, and an answer has put an earlier above it."""
        if not (self.tap.next_at and self.tapped_well_after(theirs, self.tap.next_at)):
            return False
        arrived = max((event.version for event in self._events(theirs)), default=None)
        above = (self._results(line) for line in self.lines[: self.start or 0] if line.scored)
        return arrived is not None and any(
            taps and all(tap.phone == self.tap.phone and tap.version > arrived for tap in taps)
            for taps in above
        )

    def tapped_with(self, theirs: Outcome, finished: bool) -> bool:
        """Whether the two are too close to be two deals. A bid may come any time before the result."""
        if finished:
            return self.gap(theirs) <= self.shortest
        since_result = (self.tap.at - tap.at for tap in self._results(theirs))
        return not theirs.finished or any(gap <= self.shortest for gap in since_result)

    def tapped_well_after(self, line: Outcome, at: datetime.datetime | None = None) -> bool:
        first, at = (self._results(line) or self._events(line))[:1], at or self.tap.at
        return any(tap.version > self.tap.seen and tap.at - at > self.shortest for tap in first)

    def touched_by_another(self, pending: Outcome) -> bool:
        last = [event for event in self.unseen if event.line in (pending.entry.id, None)][-1:]
        return any(event.phone != self.tap.phone for event in last)

    def put_right_by_others(self) -> Iterator[tuple[Event, Patch]]:
        """Each Undo or correction since this phone last finished a deal, but for a change of seats."""
        for event in reversed(self.unseen):
            if event.phone == self.tap.phone:
                if event.finishes_deal:
                    return
            elif event.patch and not (event.from_table and event.line):
                with suppress(DecodeError):  # damage to the history must not hold up a hand
                    if not (patch := read_patch(event.patch)).setup:
                        yield event, patch

    def removed_unseen(self, mine: Outcome) -> bool:
        """Whether another phone recorded what may be this deal, and it was then undone or deleted."""
        standing = {line.entry.id for line in self.lines if line.finished}
        return any(
            abs(event.at - self.tap.at) <= IN_DOUBT or event.summary == mine.why
            for event in self.unseen
            if event.finishes_deal and event.phone != self.tap.phone and event.line not in standing
        )

    def as_on_the_page(self, state: State[Rules]) -> bool:
        """Whether the same people make the same sides, wherever they now sit, for the same points."""
        seated, sides = self.tap.seated, self.tap.sides
        if seated is None or sides is None:
            return True
        if self.tap.points != points_played(state):
            return False
        return _sides(seated, sides) == _sides(people(state), len(state.totals))


def _sides(seated: tuple[int, ...], sides: int) -> set[frozenset[int]]:
    return {frozenset(seated[side::sides]) for side in range(sides)}
