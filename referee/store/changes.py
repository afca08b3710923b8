"""The one door for changing a game: it checks the role, writes the history, and can be undone."""

import datetime
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, insert, update

from referee.refusal import Refusal
from referee.rules.replay import Replay, replay
from referee.store import checksums, derived, groups, history, league_games, lineages, players, rosters
from referee.store.db import db, now
from referee.store.games import StoredGame, columns, status_of
from referee.store.history import Event
from referee.store.models import Change, Role, UndoState
from referee.store.patches import Patch, difference, read_patch
from referee.words import name_key

_LOG = insert(Change)
_RESTAND = update(Change).where(Change.game_id == bindparam("game"), Change.key == bindparam("which"))


class Author(NamedTuple):
    phone: str
    key: str  # of this one save
    role: Role
    tapped: datetime.datetime


def role_to_change(game: StoredGame) -> Role:
    """After the night it ended, only a manager changes a game."""
    ended = game.row.ended_on
    return Role.MANAGE if ended and ended < groups.tonight(game.group) else Role.SCORE


def had_a_hand_in(game: StoredGame, phone: str) -> bool:
    return any(event.phone == phone and event.standing != "receipt" for event in game.history)


def _is_another_tables(game: StoredGame, phone: str) -> bool:
    """A league is a roomful of strangers with one link, so a result belongs to the phones that kept it."""
    finished = game.row.status == "finished"
    return finished and league_games.league_of(game.row) is not None and not had_a_hand_in(game, phone)


def why_locked(game: StoredGame, role: Role, phone: str, bringing_back: bool = False) -> str | None:
    """Why a phone with this role cannot change the game."""
    theirs = role == Role.SCORE and _is_another_tables(game, phone)
    allowed = role >= role_to_change(game) and not theirs
    if game.row.deleted and not (allowed and bringing_back):
        return "This game was deleted. " + ("Bring it back first." if allowed else _ask("bring it back"))
    if allowed:
        return None
    if role < Role.SCORE:
        return "This phone can only watch."
    if game.row.status == "abandoned":
        return f"This game was abandoned on an earlier night. {_ask('take it up again')}"
    if theirs:
        return "This league game is finished. Only a manager changes it, or that night a phone that kept it."
    return "After the night it was played, only a manager changes a finished game."


def _ask(deed: str) -> str:
    return f"Only a manager can {deed}."


def role_to_respell(game: StoredGame, player: int, old: str, new: str) -> Role:
    """A new spelling shows in all of a player's games, so an earlier night's need a manager."""
    if name_key(old) == name_key(new):
        return Role.SCORE
    return Role.MANAGE if rosters.played_before_tonight(game.group, player, but=game.row.id) else Role.SCORE


def change(
    game: StoredGame,
    played: Replay,
    author: Author,
    summary: str,
    last_deal: int | None = None,
    *,
    date: datetime.date | None = None,
    deleted: bool | None = None,
    names: Mapping[int, tuple[str, str]] = {},
) -> None:
    """Make the game what `played`, from `game.trial`, says. A save from the table gives `last_deal`."""
    row = game.row
    patch = replace(
        difference(game.played.game, played.game),
        date=None if date is None or date == row.date else (row.date, date),
        deleted=None if deleted is None or deleted == row.deleted else (row.deleted, deleted),
        names=dict(names),
    )
    if patch == Patch():
        receipt(game, author, summary, last_deal)
        return
    _apply(game, patch, played, author)
    for event in game.history:
        if event.standing == "undone":
            restand(game, event, "past")
    if patch.deleted == (True, False):
        # It cancels the deletion, so that Undo goes on to what came before.
        if (last := history.next_turns(game.history)[0]) and _patch_of(last).deleted:
            restand(game, last, "past")
        _log(game, author, summary, "past", None, last_deal, patch)
        return
    lines = {entry.id for entry in (*patch.removed, *patch.added)}
    line = lines.pop() if len(lines) == 1 and not patch.setup else None
    _log(game, author, summary, "made", line, last_deal, patch)


def undo(game: StoredGame, event: Event, author: Author) -> None:
    """The event is the one that `history.next_turns` gives, as for `redo`."""
    _turn(game, event, _patch_of(event).inverse(), author, "Undid", "undone")


def redo(game: StoredGame, event: Event, author: Author) -> None:
    _turn(game, event, _patch_of(event), author, "Redid", "made")


def if_undone(game: StoredGame) -> Iterator[Replay]:
    """The game after one Undo, then two, and so on, for as long as they take back saves from the table."""
    played = game.played
    for event in reversed(game.history):
        # Undo of a deal that two phones recorded depends on which of them asks.
        if event.standing == "merged" or (event.standing == "made" and not event.from_table):
            return
        if event.standing == "made":
            played = replay(_patch_of(event).inverse().applied(played.game), played.state.names, played)
            yield played


def if_redone(game: StoredGame) -> Replay | None:
    """The game after Redo, if that would bring back a save from the table."""
    event, played = history.next_turns(game.history)[1], game.played
    if event is None or not event.from_table:
        return None
    return replay(_patch_of(event).applied(played.game), played.state.names, played)


def _turn(game: StoredGame, event: Event, patch: Patch, author: Author, did: str, then: UndoState) -> None:
    _apply(game, patch, game.trial(patch.applied(game.played.game)), author)
    restand(game, event, then)
    _log(game, author, f"{did}: {event.summary}", "past", None, game.played.last_deal, patch)


def receipt(
    game: StoredGame, author: Author, summary: str, last_deal: int | None, line: int | None = None
) -> None:
    """Remember a save that changed nothing, so that its repeat changes nothing either."""
    _log(game, author, summary, "receipt", line, last_deal, None)


def note(
    game: StoredGame,
    author: Author,
    summary: str,
    standing: UndoState,
    line: int | None,
    last_deal: int | None,
) -> None:
    """Something that leaves the log as it is, but that every phone should show, such as a merge."""
    _touch(game)
    _log(game, author, summary, standing, line, last_deal, None)


def restand(game: StoredGame, event: Event, standing: UndoState) -> None:
    db.session.connection().execute(_RESTAND, {"game": game.row.id, "which": event.key, "standing": standing})
    game.history[game.history.index(event)] = event._replace(standing=standing)


def _patch_of(event: Event) -> Patch:
    assert event.patch
    return read_patch(event.patch)


def _apply(game: StoredGame, patch: Patch, played: Replay, author: Author) -> None:
    row, was = game.row, game.row.status
    if locked := why_locked(game, author.role, author.phone, bringing_back=bool(patch.deleted)):
        raise Refusal(locked)
    for player, (old, new) in patch.names.items():
        if players.names([player])[player] != old:
            continue  # respelt again since, outside this game
        if author.role < role_to_respell(game, player, old, new):
            raise Refusal(f"{old} has played on an earlier night. {_ask('respell that name')}")
        players.rename(game.group, player, new)
    if patch.names:
        played = replay(played.game, players.names(played.game.everyone))
    deleted = patch.deleted[1] if patch.deleted else row.deleted
    _touch(
        game,
        **columns(played),
        date=patch.date[1] if patch.date else row.date,
        deleted=deleted,
        ended_on=None if status_of(played) == "live" else row.ended_on or groups.tonight(game.group),
        lineage=lineages.changed(row.lineage, deleted),
        serial=None,
        also_at=None,
    )
    game.become(played)
    if was == "finished" and row.status == "live":
        groups.redraw(game.group)  # a rematch's phones must hear of it
    if "finished" in (was, row.status):
        derived.refresh(game.group, row, played)


def _touch(game: StoredGame, **values: object) -> None:
    checksums.write(game.row, version=game.row.version + 1, changed_at=now(), **values)


def _log(
    game: StoredGame,
    author: Author,
    summary: str,
    standing: UndoState,
    line: int | None,
    last_deal: int | None,
    patch: Patch | None,
) -> None:
    written = msgspec.json.encode(patch).decode() if patch else None
    event = Event(
        author.key, game.row.version, line, last_deal, author.tapped, author.phone, summary, standing, written
    )
    game.history.append(event)
    db.session.connection().execute(_LOG, event._asdict() | {"game_id": game.row.id})
