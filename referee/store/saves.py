"""Landing a save from the table exactly once. `reconcile` decides; this writes."""

import datetime
import re

from msgspec.structs import replace

from referee.refusal import Refusal
from referee.rules.entries import Dealt
from referee.rules.kinds import AnyDeal
from referee.rules.replay import Replay
from referee.rules.reseating import summed_up
from referee.rules.state import Outcome
from referee.store import changes, history
from referee.store.accounts import Put, deal_of
from referee.store.changes import Author
from referee.store.games import StoredGame
from referee.store.history import Event
from referee.store.reconcile import Ask, Same, passes_over, reconcile
from referee.store.taps import Tap, people, points_played

_SAW = re.compile(r"[0-9]{1,9}(\.[0-9]{1,10}){5,11}")


def saw(game: StoredGame, played: Replay | None = None) -> str:
    """What a page shows, for its saves to carry: the version, last deal, points, sides and players."""
    played = played or game.played
    shown = game.row.version, played.last_deal, points_played(played.now), len(played.now.totals)
    return ".".join(map(str, [*shown, *people(played.now)]))


def tap_of(game: StoredGame, author: Author, saw: str, follows: str, since_bid: datetime.timedelta) -> Tap:
    """`follows` is the key of the phone's save before, if the page was drawn without it."""
    tap = Tap(author.phone, author.tapped, 0, None, began=author.tapped - since_bid)
    if _SAW.fullmatch(saw):
        seen, last_deal, points, sides, *seated = map(int, saw.split("."))
        tap = tap._replace(seen=seen, last_deal=last_deal, seated=tuple(seated), sides=sides, points=points)
    version = tap.seen
    if follows:
        earlier = game.event(follows)
        version, tap = (
            earlier.version if earlier else 0,
            tap._replace(last_deal=earlier and earlier.last_deal),
        )
    restored = any(event.standing == "restored" for event in history.since(game.history, version))
    return tap._replace(last_deal=None) if restored or version > game.row.version else tap


def record(game: StoredGame, deal: AnyDeal, tap: Tap, author: Author, answer: str) -> Ask | None:
    """Returns the question, if a person must choose. Raises Refusal if the rules do not allow the deal."""
    if game.played.game.abandoned:
        raise Refusal("This game was abandoned, so it takes no hands until it is taken up again.")
    if game.played.game.result:
        raise Refusal("Only the result of this game is kept, so it takes no hands.")
    decided = reconcile(game.played, game.history, tap, deal)
    if isinstance(decided, Ask):
        chosen = [choice for choice, sent in decided.answers(game.row.version).items() if sent == answer]
        if not chosen:
            return decided
        decided = decided.choices[chosen[0]]
    if isinstance(decided, Same):
        _agree(game, decided, tap, author)
    else:
        _put(game, decided, tap, author)
    return None


def _put(game: StoredGame, put: Put, tap: Tap, author: Author) -> None:
    changed = game.trial(game.played.game.spliced(put.at, put.replaces, deal_of(put.outcome)))
    last_deal = changed.game.entries[put.at].id if put.outcome.finished else changed.last_deal
    summary = ("Set aside: " if put.at >= len(changed.outcomes) else "") + put.outcome.why
    changes.change(game, changed, author, summary, last_deal)


def _agree(game: StoredGame, same: Same, tap: Tap, author: Author) -> None:
    if same.finished:
        summary = f"Counted once, as {same.theirs.name}, though this phone recorded it too: {same.theirs.why}"
        changes.note(game, author, summary, "merged", same.theirs.entry.id, same.theirs.entry.id)
    else:
        changes.receipt(game, author, same.theirs.why, tap.last_deal)


def turn(game: StoredGame, tap: Tap, follows: str, author: Author, redo: bool) -> None:
    """Undo or Redo, but only of what this phone was showing or had itself just done."""
    event, earlier = history.next_turns(game.history)[redo], game.event(follows)
    if earlier and earlier.standing == "merged" and not redo:
        _take_back(game, earlier, author)
        return
    if event is None:
        raise Refusal(f"There is nothing to {'redo' if redo else 'undo'}.")
    current = not history.since(game.history, earlier.version if earlier else tap.seen)
    known = event.version <= tap.seen or event.phone == author.phone
    if not (current and known and tap.last_deal is not None and (earlier is None or earlier.changed_game)):
        raise Refusal("Another phone changed the game first, so nothing was undone or redone.")
    (changes.redo if redo else changes.undo)(game, event, author)


def _take_back(game: StoredGame, merged: Event, author: Author) -> None:
    """The phone undid its own account, so the other's stands alone, and this phone has not seen it."""
    ids = [0, *(line.entry.id for line in game.played.lines if isinstance(line.entry, Dealt))]
    before = ids[ids.index(merged.line) - 1] if merged.line in ids else None
    changes.restand(game, merged, "past")
    changes.note(game, author, "Took back this phone's account. The other's stands.", "past", None, before)


def leave_out(game: StoredGame, tap: Tap, author: Author, same_as: int | None) -> None:
    """The scorekeeper chose not to enter a save, perhaps because it is the deal with the id `same_as`."""
    played, pending = game.played, game.played.pending
    last_deal = played.last_deal if tap.last_deal is None else tap.last_deal
    theirs = played.line(same_as) if same_as else None
    repeats = theirs and theirs.finished and pending and _only_by(game, pending, author.phone)
    if theirs and passes_over(played, game.history, tap, theirs):
        changes.receipt(game, author, "Left out.", theirs.entry.id, theirs.entry.id)
    elif theirs and pending and repeats:
        # Its bid goes with it.
        without = game.trial(played.game.spliced(played.pending_at, 1))
        changes.change(game, without, author, f"Left out a repeat of {theirs.name}.", last_deal)
    else:
        changes.receipt(game, author, "Left out.", last_deal)


def _only_by(game: StoredGame, line: Outcome, phone: str) -> bool:
    return {event.phone for event in game.history if event.line == line.entry.id} == {phone}


def separate(game: StoredGame, line: int, author: Author) -> None:
    """Two phones' accounts that were counted once were two deals."""
    merged = history.merges(game.history, game.played).get(line)
    theirs, at = game.played.line(line), game.played.game.place_of(line)
    if merged is None or theirs is None or at is None:
        raise Refusal("That has changed since. To add a deal, use Insert above on the sheet.")
    second = replace(summed_up(theirs), id=0, dealer=None)
    changed = game.trial(game.played.game.spliced(at + 1, 0, second))
    changes.change(
        game, changed, author, f"Counted {theirs.name} twice: it was two {theirs.before.rules.deal_word}s."
    )
    changes.restand(game, merged, "past")
