"""The table screen, and the saves made from it."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from referee.refusal import Refusal
from referee.store import rematches, saves
from referee.store.accounts import as_last, deal_of
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models import Role
from referee.store.reconcile import reconcile, state_for
from referee.store.taps import Tap
from referee.web import access
from referee.web.forms import author
from referee.web.live import keep_game_live
from referee.web.short_names import on_first_names
from referee.web.table.forms import DealForm, SaveForm
from referee.web.table.kinds import form_for
from referee.web.table.running_totals import reckoner_for
from referee.web.table.saving import answer, basis, record, screen, sent_tap
from referee.web.text_direction import isolated

blueprint = Blueprint("table", __name__, url_prefix="/games/<slug>")


@blueprint.get("")
def page(slug: str) -> str:
    game = access.game_for(slug, Role.WATCH)
    # Looking up an old game does not take a phone away from the one it is keeping.
    if not access.is_poll() and game.row.status == "live" and not game.row.deleted:
        access.switch_to(game.group)
        access.remember("game", slug)
    keep_game_live(game)
    return screen(game, rematches.also_live(game), request.args)


@blueprint.get("/preview")
def preview(slug: str) -> ResponseReturnValue:
    """What Save would do, and the screen that would follow."""
    game = access.game_for(slug, Role.SCORE)
    played = game.played
    form = form_for(played.rules)(played.now, request.args)
    try:
        at, replaces, outcome = as_last(played, form.entry())
        after = game.trial(played.game.spliced(at, replaces, deal_of(outcome)))
    except Refusal as refusal:
        return {"basis": basis(game, played), "refusal": isolated(refusal.message)}
    # Time may have been called, and be waiting for this deal.
    label, detail = map(
        isolated, form.save_label(replace(outcome, after=after.state) if after.over else outcome)
    )
    return {
        "basis": basis(game, played),
        "label": label,
        "detail": detail,
        "why": isolated(outcome.why),
        "screen": screen(game, rematches.also_live(game), foreseen=(after, outcome.why)),
    }


@blueprint.get("/reckoner")
def reckoner(slug: str) -> Response:
    """What any deal would do, for the page to keep the totals by while the server is out of reach."""
    state = on_first_names(access.game_for(slug, Role.SCORE).played.now)
    return Response(reckoner_for(state), mimetype="application/json")


def _sent(game: StoredGame, tap: Tap) -> DealForm:
    state = state_for(game.played, game.history, tap)
    return form_for(state.rules)(state, request.form)


@blueprint.post("/save")
def save(slug: str) -> ResponseReturnValue:
    game = access.game_for(slug, Role.SCORE)
    return record(game, lambda tap: _sent(game, tap).entry())


@blueprint.post("/<any(undo, redo):action>")
def turn(slug: str, action: str) -> ResponseReturnValue:
    game, follows = access.game_for(slug, Role.SCORE), SaveForm.of_request().follows.data
    return answer(game, lambda tap: saves.turn(game, tap, follows, author(game.group), redo=action == "redo"))


@blueprint.post("/fix")
def fix(slug: str) -> str:
    """A refused save, laid out to be put right and sent again under the same key."""
    game = access.game_for(slug, Role.SCORE)
    tap = sent_tap(game)
    form = _sent(game, tap)
    with form.refusals():
        reconcile(game.played, game.history, tap, form.entry())
    carried = {name: form.sent.get(name, "") for name in ("key", "saw", "follows", "waited", "since_bid")}
    return render_template("table/fix.html", game=game, form=form, carried=carried)


@blueprint.post("/drop")
def drop(slug: str) -> ResponseReturnValue:
    """The scorekeeper has chosen not to enter a save. Those behind it carry on from its place."""
    game = access.game_for(slug, Role.SCORE)
    if not game.event((by := author(game.group)).key):
        saves.leave_out(game, sent_tap(game), by, SaveForm.of_request().same_as.data)
        db.session.commit()
    return redirect(url_for(".page", slug=slug), 303)
