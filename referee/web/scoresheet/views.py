"""The score sheet, and corrections to its lines."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from referee.rules.entries import Dealt
from referee.rules.replay import step, waits_for_the_hand
from referee.rules.state import Outcome
from referee.store import groups, saves
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.history import merges
from referee.store.models import Role
from referee.web import access
from referee.web.corrections.confirming import Correction, correct
from referee.web.forms import ChangeForm, author
from referee.web.live import keep_game_live
from referee.web.scoresheet.line_addresses import once_for_all_lines
from referee.web.short_names import column_heads, retold
from referee.web.table.kinds import form_for
from referee.web.table.saving import undoable

blueprint = Blueprint("scoresheet", __name__, url_prefix="/games/<slug>")


@blueprint.get("/sheet")
def page(slug: str) -> str:
    game = access.game_for(slug, Role.WATCH)
    keep_game_live(game)
    played = retold(game.played)
    return render_template(
        "scoresheet/sheet.html",
        game=game,
        played=played,
        heads=column_heads(played),
        undoable=undoable(game),
        merged=merges(game.history, game.played),
        url_for=once_for_all_lines(),
    )


@blueprint.get("/history")
def history(slug: str) -> str:
    game = access.game_for(slug, Role.WATCH)
    keep_game_live(game)
    shown = [event for event in reversed(game.history) if event.standing != "receipt"]
    made = [(groups.local_time(game.group, event.at), event) for event in shown]
    return render_template("scoresheet/history.html", game=game, made=made)


def _line(game: StoredGame, line: int) -> tuple[int, Outcome]:
    """Its place in the log now, and what it says."""
    at = game.played.game.place_of(line)
    if at is None or not game.played.lines[at].finished:
        abort(404, "That line is no longer on the sheet. Someone has deleted or undone it.")
    return at, game.played.lines[at]


@blueprint.route("/hands/<int:line>", methods=["GET", "POST"])
def revise(slug: str, line: int) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    at, earlier = _line(game, line)
    if not isinstance(earlier.entry, Dealt):
        abort(404, "That line is not a deal. Delete it and enter it again.")
    state = game.played.state_before(at)
    form = form_for(state.rules)(state, request.form or None, earlier)
    if form.posted:
        with form.refusals():
            entry = replace(form.revised(earlier), id=line)
            summary = f"Corrected {earlier.name}: {step(state, entry).why}"
            return correct(game, Correction(game.played.game.spliced(at, 1, entry), summary))
    return form.page("scoresheet/deal.html", game=game, line=earlier, inserting=False)


@blueprint.route("/hands/<int:line>/insert", methods=["GET", "POST"])
def insert(slug: str, line: int) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    at, below = _line(game, line)
    state = game.played.state_before(at)
    form = form_for(state.rules)(state, request.form or None)
    if form.posted:
        with form.refusals():
            entry = form.entry()
            inserted = step(state, entry)
            summary = f"Inserted {inserted.name}: {inserted.why}"
            return correct(game, Correction(game.played.game.spliced(at, 0, entry), summary))
    return form.page("scoresheet/deal.html", game=game, line=below, inserting=True)


@blueprint.post("/hands/<int:line>/delete")
def delete(slug: str, line: int) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    at = game.played.game.place_of(line)
    if at is None:
        return redirect(url_for(".page", slug=slug), 303)
    gone = game.played.lines[at]
    without = Correction(game.played.game.spliced(at, 1), f"Deleted {gone.name}: {gone.why}")
    # Such a line says who played, or for what, in every hand after it.
    return correct(game, without, show="always" if waits_for_the_hand(gone.entry) else "consequences")


@blueprint.post("/hands/<int:line>/separate")
def separate(slug: str, line: int) -> ResponseReturnValue:
    """Count both of two phones' accounts that were taken for one deal."""
    game = access.game_to_change(slug)
    if not game.event((by := author(game.group)).key):
        saves.separate(game, line, by)
        db.session.commit()
    return redirect(url_for(ChangeForm().back, slug=slug), 303)
