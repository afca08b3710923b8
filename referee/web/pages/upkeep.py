"""Putting a game right in ways other than correcting one hand."""

import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import BooleanField, DateField, StringField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired

from referee import limits
from referee.rules.entries import Adjustment, Takeover
from referee.rules.game import Game
from referee.rules.kinds import KINDS, AnyEntry
from referee.rules.refusal import Refusal
from referee.rules.replay import Replay, step
from referee.rules.reseating import reseated, with_dealer
from referee.rules.words import clean_text, listed, name_key
from referee.store import changes, groups, players
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.groups import Role
from referee.web import access
from referee.web.correcting import correct
from referee.web.forms import author, filled, refusals_on, status_of
from referee.web.seat_form import regulars, seat_fields, total_field, typed_names
from referee.web.tables.deal_form import one_of, seat_choices

blueprint = Blueprint("upkeep", __name__, url_prefix="/games/<slug>")

BOTH = ["GET", "POST"]


def _page(template: str, game: StoredGame, form: BaseForm, **more: object) -> ResponseReturnValue:
    return render_template(f"sheet/{template}.html", game=game, form=form, **more), status_of(form)


def _table(game: StoredGame) -> str:
    return url_for("table.page", slug=game.row.slug)


def _between_hands(played: Replay, entry: AnyEntry) -> Game:
    """Before the unfinished hand, or before the winning one."""
    return played.game.spliced(max(0, len(played.finished) - played.over), 0, entry)


@blueprint.route("/dealer", methods=BOTH)
def dealer(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    played = game.played
    form = filled({"dealer": one_of("Who is dealing now?", seat_choices(played.state))})
    if request.method == "POST" and form.validate() and form["dealer"].data:
        with refusals_on(form):
            seat, at = int(form["dealer"].data), len(played.finished)
            if played.pending:
                entry = with_dealer(played.pending, seat)
            else:
                entry = KINDS[game.row.kind].deal(dealer=seat)
            summary = f"Gave the deal to {played.state.name(seat)}."
            step(played.state, entry)
            return correct(game, played.game.spliced(at, 1, entry), summary, then=_table(game))
    return _page("dealer", game, form)


@blueprint.route("/adjust", methods=BOTH)
def adjust(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    played, state = game.played, game.played.state
    sides = {f"side-{side}": total_field(state.label(side)) for side in state.sides}
    form = filled(sides | {"reason": StringField("Why?", [InputRequired("Give a reason for the sheet.")])})
    if request.method == "POST" and form.validate():
        with refusals_on(form, "reason"):
            by = {side: points for side in state.sides if (points := form[f"side-{side}"].data)}
            if not by:
                raise Refusal("Give the points to add or take away.", field="side-0")
            entry = Adjustment(by=by, reason=clean_text(form["reason"].data, limits.NOTE_LENGTH, "A reason"))
            return correct(game, _between_hands(played, entry), step(played.unended, entry).why)
    return _page("adjust", game, form)


@blueprint.route("/takeover", methods=BOTH)
def takeover(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    played, state = game.played, game.played.state
    form = filled(
        {"seat": one_of("Who is leaving?", seat_choices(state)), "player": StringField("Who takes the seat?")}
    )
    if request.method == "POST" and form.validate():
        with refusals_on(form, "player"):
            if not form["seat"].data:
                raise Refusal("Tap who is leaving.", field="seat")
            [player] = players.ids_for(
                game.group, [players.typed_name(game.group, form["player"].data or "")]
            )
            name, seat = players.names([player])[player], int(form["seat"].data)
            # Someone coming back keeps the id they had here, which a merge may since have retired.
            player = next((known for known, called in state.names.items() if called == name), player)
            changed = _between_hands(played, Takeover(seat=seat, player=player))
            return correct(game, changed, f"{name} took over {state.name(seat)}'s seat.", then=_table(game))
    return _page("takeover", game, form, regulars=regulars(game.group))


@blueprint.route("/seats", methods=BOTH)
def seats(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    played, state = game.played, game.played.opening
    spelling = BooleanField("These are the same people: fix the spelling in all their games")
    form = filled(
        seat_fields(len(state.seated)) | {"spelling": spelling},
        {f"seat-{s}": state.name(s) for s in state.seats},
    )
    if request.method == "POST" and form.validate():
        with refusals_on(form):
            names = typed_names(game.group, form, state.seats)
            if form["spelling"].data:
                return _respell(game, names)
            here = {name_key(state.name(seat)): player for seat, player in enumerate(state.seated)}
            ids = [
                here.get(name_key(name), new)
                for name, new in zip(names, players.ids_for(game.group, names), strict=True)
            ]
            changed = reseated(played, ids)
            moved = changed.entries != played.game.entries
            return correct(game, changed, f"The seats are {listed(names)}.", show_first=moved)
    return _page("seats", game, form, regulars=regulars(game.group))


def _respell(game: StoredGame, names: list[str]) -> ResponseReturnValue:
    state = game.played.opening
    for seat, name in enumerate(names):
        if name != state.name(seat):
            [player] = players.ids_for(game.group, [state.name(seat)])
            players.rename(game.group, player, name)
    db.session.commit()
    return redirect(url_for("sheet.page", slug=game.row.slug), 303)


@blueprint.route("/date", methods=BOTH)
def date(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    form = filled({"date": DateField("The night it was played", [InputRequired()])}, {"date": game.row.date})
    if request.method == "POST" and form.validate():
        with refusals_on(form, "date"):
            if (
                not datetime.date(1900, 1, 1)
                <= form["date"].data
                <= groups.tonight(game.group) + datetime.timedelta(1)
            ):
                raise Refusal("Give a date from 1900 up to today.")
            if not changes.with_key(game, author().key):
                changes.set_date(game, form["date"].data, author())
                db.session.commit()
            return redirect(url_for("sheet.page", slug=slug), 303)
    return _page("date", game, form)


@blueprint.post("/<any(abandon, resume):action>")
def abandon(slug: str, action: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    changed = replace(game.played.game, abandoned=action == "abandon")
    summary = "Abandoned the game." if changed.abandoned else "Took the game up again."
    return correct(game, changed, summary, then=_table(game))


@blueprint.post("/<any(delete, undelete):action>")
def delete(slug: str, action: str) -> ResponseReturnValue:
    game = access.game_for(slug, Role.SCORE)
    access.demand(game.group, access.role_to_change(game))
    if not changes.with_key(game, author().key):
        changes.set_deleted(game, action == "delete", author())
        db.session.commit()
    return redirect(_table(game), 303)
