"""Answering a save from the table: with the new screen, or with a question for the scorekeeper."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgspec
from flask import g, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from referee.refusal import Refusal
from referee.rules.kinds import AnyDeal
from referee.rules.replay import Replay
from referee.store import history, rematches, saves
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.reconcile import Ask
from referee.store.taps import Tap
from referee.web import access
from referee.web.forms import author, commit_and_go, seconds
from referee.web.live import keep_game_live, stamp
from referee.web.short_names import on_first_names, retold
from referee.web.table.aloud import score_aloud
from referee.web.table.forms import SaveForm
from referee.web.table.kinds import form_for
from referee.web.table.running_totals import score


class Undoable(NamedTuple):
    """What Undo would take back and Redo bring back, in words."""

    undo: str | None
    redo: str | None = None


def undoable(game: StoredGame) -> Undoable:
    return Undoable(*(event and event.summary for event in history.next_turns(game.history)))


def basis(game: StoredGame, played: Replay) -> str:
    """All that a preview of the next hand depends on."""
    tables = [replace(state, names=dict(sorted(state.names.items()))) for state in (played.now, played.state)]
    return stamp(game.deal_in_play(played), msgspec.json.encode(tables))


def screen(
    game: StoredGame,
    also_live: StoredGame | None,
    asked: Mapping[str, str] = {},
    foreseen: tuple[Replay, str] | None = None,
    own: bool = False,
) -> str:
    """The table as it is, or as it is `foreseen` after a deal: the game then, and what Undo will say.

    It is a save's `own` if that save changed the game, and nothing has since.
    """
    played = foreseen[0] if foreseen else game.played
    merges = {} if foreseen else history.merges(game.history, played)
    form, state = form_for(played.rules).at_table(played, asked), on_first_names(played.now)
    return render_template(
        f"{form.state.rules.kind}/table.html",
        game=game,
        played=retold(played) if played.over else played,
        state=state,
        aloud=score_aloud(state),
        form=form,
        undoable=Undoable(foreseen[1]) if foreseen else undoable(game),
        merged=played.line(played.last_deal) if played.last_deal in merges else None,
        also_live=also_live,
        own=own,
        basis=basis(game, played),
        score=access.may_change(game) and score(game, foreseen and played),
    )


def sent_tap(game: StoredGame) -> Tap:
    """From a form that carries `seen(game, at_table=True)`."""
    form = SaveForm.of_request()
    tap = saves.tap_of(game, author(game.group), form.saw.data, form.follows.data, seconds(form.since_bid))
    return tap._replace(next_at=tap.at + seconds(form.waited) - seconds(form.next_waited))


def record(game: StoredGame, deal: Callable[[Tap], AnyDeal]) -> ResponseReturnValue:
    chosen = SaveForm.of_request().choice.data
    return answer(game, lambda tap: saves.record(game, deal(tap), tap, author(game.group), chosen))


def answer(game: StoredGame, save: Callable[[Tap], Ask | None]) -> ResponseReturnValue:
    form, key = SaveForm.of_request(), author(game.group).key
    repeated = game.event(key) is not None
    if not repeated:
        asking = {"game": game, "key": key}
        try:
            if locked := access.why_unchangeable(game):
                raise Refusal(locked)
            if question := save(sent_tap(game)):
                return render_template("table/question.html", ask=question, refusal=None, **asking), 409
        except Refusal as refusal:
            db.session.rollback()
            return render_template("table/question.html", ask=None, refusal=refusal, **asking), 422
    if not access.is_poll():
        return commit_and_go(url_for(form.back, slug=game.row.slug))
    # A save that was previewed, and came out as foreseen, needs no new screen.
    landed = not (repeated or game.played.pending) and game.history[-1].standing == "made"
    foreseen = landed and form.showing.data and form.showing.data == basis(game, game.played)
    also_live = None if foreseen else rematches.also_live(game)  # now, so that drawing needs no transaction
    db.session.commit()
    keep_game_live(game)
    if token := form.sent.get("csrf_token"):
        g.csrf_token = token  # it has just been checked, so the screen need not sign another
    if foreseen:
        return render_template("table/confirmed.html", game=game)
    return screen(game, also_live, own=game.history[-1].key == key and bool(game.history[-1].patch))
