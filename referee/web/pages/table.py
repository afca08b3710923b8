"""The table screen, and the saves made from it."""

from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.kinds import AnyDeal
from referee.rules.refusal import Refusal
from referee.rules.replay import Replay, step
from referee.rules.reseating import moved, seat_moves
from referee.store import changes, saves
from referee.store.changes import Author
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.groups import Role
from referee.web import access
from referee.web.direction import isolated
from referee.web.forms import author, refusals_on
from referee.web.landing import answer, basis, chosen, screen, seating
from referee.web.live import keep_game_live
from referee.web.tables import form_for

blueprint = Blueprint("table", __name__, url_prefix="/games/<slug>")


@blueprint.get("")
def page(slug: str) -> str:
    game = access.game_for(slug, Role.WATCH)
    # Looking up an old game does not take a phone away from the one it is keeping.
    if not access.is_poll() and game.row.status == "live" and not game.row.deleted:
        access.switch_to(game.group)
        access.remember("game", slug)
    keep_game_live(game)
    return screen(game, game.played, changes.undoable(game), request.args)


@blueprint.get("/preview")
def preview(slug: str) -> ResponseReturnValue:
    """What Save would do, and the screen that would follow."""
    game = access.game_for(slug, Role.SCORE)
    played = game.played
    at, form = len(played.finished), form_for(played.game.rules)(played.state, request.args)
    try:
        outcome = saves.tried(game, form.entry(), at)
        after = game.trial(played.game.spliced(at, 1, saves.deal_of(outcome)))
    except Refusal as refusal:
        return {"basis": basis(played), "refusal": isolated(refusal.message)}
    label, detail = map(isolated, form.save_label(outcome))
    return {
        "basis": basis(played),
        "label": label,
        "detail": detail,
        "why": isolated(outcome.why),
        "screen": screen(game, after, changes.Undoable(outcome.why)),
    }


@blueprint.post("/save")
def save(slug: str) -> ResponseReturnValue:
    game = access.game_for(slug, Role.SCORE)

    def record(place: saves.Place) -> None:
        saves.record(game, _as_tapped(game.played), place, author(), chosen(game))

    return answer(game, record, may_be_foreseen=True)


def _as_tapped(played: Replay) -> AnyDeal:
    """The deal that was sent. If players have since been moved between seats, it follows them."""
    entry = form_for(played.game.rules)(played.state, request.form).entry()
    then, now = request.form.get("seats", "").split(), seating(played)
    if then == now or not len(then) == len(set(then)) == len(set(now)) == len(now):
        return entry
    moves = seat_moves(then, now)
    if moves == sorted(moves):
        return entry
    followed = moved(entry, step(played.unended, entry), moves)
    assert isinstance(followed, AnyDeal)
    return followed


@blueprint.post("/undo")
def undo(slug: str) -> ResponseReturnValue:
    return _turn(access.game_for(slug, Role.SCORE), changes.undo)


@blueprint.post("/redo")
def redo(slug: str) -> ResponseReturnValue:
    return _turn(access.game_for(slug, Role.SCORE), changes.redo)


def _turn(game: StoredGame, turn: Callable[[StoredGame, Author], None]) -> ResponseReturnValue:
    def if_current(place: saves.Place) -> None:
        if not place.current:
            raise Refusal("Another phone changed the game first, so nothing was undone or redone.")
        turn(game, author())

    return answer(game, if_current)


@blueprint.post("/fix")
def fix(slug: str) -> str:
    """A refused save, laid out to be put right and sent again under the same key."""
    game = access.game_for(slug, Role.SCORE)
    played = game.played
    form = form_for(played.game.rules)(played.state, request.form)
    with refusals_on(form):
        saves.tried(
            game, form.entry(), saves.locate(game, request.form.get("follows", ""), author().phone).at
        )
    carried = {name: request.form.get(name, "") for name in ("key", "follows")}
    return render_template("table/fix.html", game=game, form=form, carried=carried)


@blueprint.post("/drop")
def drop(slug: str) -> ResponseReturnValue:
    """The scorekeeper has chosen not to enter a save. Those behind it carry on from its place."""
    game, by = access.game_for(slug, Role.SCORE), author()
    if not changes.with_key(game, by.key):
        at = saves.locate(game, request.form.get("follows", ""), by.phone).at
        changes.receipt(game, by, "Not entered.", next_at=at + ("passed_over" in request.form))
        db.session.commit()
    return redirect(url_for(".page", slug=slug), 303)
