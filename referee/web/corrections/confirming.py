"""Answering a form that changes what a game already says."""

import datetime
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.consequences import consequences
from referee.rules.game import Game
from referee.rules.replay import Replay
from referee.rules.stakes import balances
from referee.store import changes, history
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.patches import difference
from referee.web.forms import ChangeForm, author
from referee.web.live import stamp

# When a correction is shown first: if it has consequences, if it moves the score or money too, or always.
Show = Literal["consequences", "changes", "always"]


class Correction(NamedTuple):
    game: Game
    summary: str  # for the history, and for Undo
    label: str = "Make the change"
    notes: Sequence[str] = ()  # said first, with its consequences
    date: datetime.date | None = None
    deleted: bool | None = None
    names: Mapping[int, tuple[str, str]] = {}  # of players respelt: before and after


class Tried(NamedTuple):
    correction: Correction
    after: Replay
    news: list[str]
    moves_score: bool
    moves_money: bool

    @property
    def effect(self) -> str:
        """What is agreed to. If a hand lands meanwhile and changes it, the question is put again."""
        # Without ids, since a player that the correction adds gets another each time it is tried.
        shown = self.after.state.totals, list(balances(self.after).values()), self.news
        return stamp(self.correction.label) + stamp(*shown)


def agreed_to(way: Correction) -> bool:
    """Whether this is the way that was chosen when the question was put."""
    return ChangeForm().confirmed.data.startswith(stamp(way.label))


def correct(
    game: StoredGame, *ways: Correction, show: Show = "consequences", then: str | None = None
) -> ResponseReturnValue:
    """Answer a POST that carries `seen(game)`. Raises Refusal, for the form to show.

    With a choice of ways, or something to `show`, it asks and has the same form posted again.
    """
    if game.event(author(game.group).key):
        return _done(game, then)
    form = ChangeForm()
    if _overtaken(game, ways[-1], form.version.data):
        # Afresh, since what was tapped names seats, and other people may now be in them.
        flash(
            "The game was changed while that page was open, so nothing was saved. This is how it stands now."
        )
        is_page = request.url_rule and "GET" in (request.url_rule.methods or ())
        return _done(game, request.script_root + request.full_path if is_page else None)
    before, tried = game.played, []
    for way in ways:
        after = game.trial(way.game)
        news = [*way.notes, *consequences(before, after)]
        tried.append(Tried(way, after, news, _score(before) != _score(after), _owed(before) != _owed(after)))
    agreed = [each for each in tried if each.effect == form.confirmed.data]
    first = tried[0]
    shown = {"changes": first.moves_score or first.moves_money, "always": ways[0].game != before.game}
    if not agreed and (len(tried) > 1 or first.news or shown.get(show)):
        # The question takes this address, so with a fragment the link to it would go nowhere.
        way_out = (then or _sheet(game)).partition("#")[0]
        asking = {"game": game, "before": before, "ways": tried, "way_out": way_out}
        return render_template("corrections/confirm.html", **asking)
    chosen = (agreed or tried)[0]
    _commit(game, chosen.correction, chosen.after)
    return _done(game, then)


def make(game: StoredGame, way: Correction, then: str | None = None) -> ResponseReturnValue:
    """At once, for a change that means the same whatever else has happened."""
    if not game.event(author(game.group).key):
        _commit(game, way, game.trial(way.game))
    return _done(game, then)


def _commit(game: StoredGame, way: Correction, after: Replay) -> None:
    by = author(game.group)
    changes.change(game, after, by, way.summary, date=way.date, deleted=way.deleted, names=way.names)
    db.session.commit()


def _score(played: Replay) -> dict[frozenset[int], int]:
    state = played.state
    return {
        frozenset(state.seated[s] for s in state.seats_of(side)): state.totals[side] for side in state.sides
    }


def _owed(played: Replay) -> dict[int, Decimal]:
    return {player: amount for player, amount in balances(played).items() if amount}


def _done(game: StoredGame, then: str | None) -> ResponseReturnValue:
    return redirect(then or _sheet(game), 303)


def _sheet(game: StoredGame) -> str:
    return url_for("scoresheet.page", slug=game.row.slug)


def _overtaken(game: StoredGame, way: Correction, seen: int) -> bool:
    """Whether a change made since the page was drawn could alter what this correction means."""
    if way.game == game.played.game and not way.names:
        return False
    patch, later = difference(game.played.game, way.game), history.since(game.history, seen)
    if patch.setup or way.names:
        later = [event for event in later if not (event.from_table and event.line)]
    elif patch.removed:
        later = [event for event in later if event.line in (None, *(entry.id for entry in patch.removed))]
    return bool(later) or seen > game.row.version
