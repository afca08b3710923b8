"""Putting a game right in ways other than correcting one hand."""

import datetime
from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import DateField, SelectMultipleField, StringField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired

from referee import limits
from referee.refusal import Refusal
from referee.rules.entries import Adjustment, Takeover
from referee.rules.game import Result
from referee.rules.kinds import KINDS
from referee.rules.options import Rules
from referee.rules.replay import Replay, step
from referee.rules.reseating import with_dealer
from referee.rules.state import State
from referee.store import changes, groups, players
from referee.store.games import StoredGame
from referee.store.models.groups import Role
from referee.web import access
from referee.web.corrections.confirming import Correction, correct, make
from referee.web.corrections.names_and_seats import corrections_to, people_fields
from referee.web.forms import filled, refusals_on, status_of
from referee.web.new_game.forms import regulars, total_field
from referee.web.table.forms import one_of, seat_choices
from referee.web.templating import day
from referee.words import clean_text, figure, listed

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<slug>")

BOTH = ["GET", "POST"]


def _page(template: str, game: StoredGame, form: BaseForm, **more: object) -> ResponseReturnValue:
    return render_template(f"corrections/{template}.html", game=game, form=form, **more), status_of(form)


def _table(game: StoredGame) -> str:
    return url_for("table.page", slug=game.row.slug)


@blueprint.route("/dealer", methods=BOTH)
def dealer(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    played = game.played
    form = filled({"dealer": one_of("Who is dealing now?", seat_choices(played.now))})
    if request.method == "POST" and form.validate() and form["dealer"].data:
        with refusals_on(form):
            seat, pending = int(form["dealer"].data), played.pending
            entry = with_dealer(pending, seat) if pending else KINDS[game.row.kind].deal(dealer=seat)
            step(played.now, entry)
            at = played.pending_at
            summary = f"Gave the deal to {played.now.name(seat)}."
            return correct(game, Correction(played.game.spliced(at, 1, entry), summary), then=_table(game))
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
            return correct(game, Correction(played.between_deals(entry), step(played.now.unended, entry).why))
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
            changed = played.between_deals(Takeover(seat=seat, player=player))
            summary = f"{name} took over {state.name(seat)}'s seat."
            if played.mid_deal:
                summary = f"{name} takes over {state.name(seat)}'s seat after this {state.rules.deal_word}."
            return correct(game, Correction(changed, summary), then=_table(game))
    return _page("takeover", game, form, regulars=regulars(game.group))


@blueprint.route("/seats", methods=BOTH)
def seats(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    form = filled(*people_fields(game.played))
    if request.method == "POST" and form.validate():
        with refusals_on(form):
            ways = corrections_to(game, form)
            return correct(game, *ways, show="changes" if game.played.finished else "consequences")
    return _page("seats", game, form, regulars=regulars(game.group))


@blueprint.route("/totals", methods=BOTH)
def totals(slug: str) -> ResponseReturnValue:
    """What came from paper: the result of a game known by nothing else, or else its starting totals."""
    game = access.game_to_change(slug)
    played, result = game.played, game.played.game.result
    state = played.state if result else played.opening
    fields = {f"side-{side}": total_field(state.label(side)) for side in state.sides}
    blank: dict[str, object] = dict(zip(fields, state.totals, strict=True)) if played.totals_known else {}
    winners = SelectMultipleField(
        "Who won?", choices={str(s): state.label(s) for s in state.sides}, coerce=int
    )
    form = filled(fields | ({"winners": winners} if result else {}), blank | {"winners": state.winners})
    if request.method == "POST" and form.validate():
        with refusals_on(form):
            typed = [form[name].data for name in fields]
            if result:
                return correct(game, *_results(played, typed, tuple(sorted(set(form["winners"].data)))))
            start = tuple(total or 0 for total in typed)
            summary = f"Corrected the starting totals: {_told(state, start)}."
            return correct(game, Correction(replace(played.game, start=start if any(start) else ()), summary))
    return _page("totals", game, form)


def _results(played: Replay, typed: list[int | None], winners: tuple[int, ...]) -> list[Correction]:
    """The lower score can win, but it is likelier that the scores were swapped and the winner was not."""
    state, totals = played.state, tuple(total for total in typed if total is not None)
    top = tuple(side for side, total in enumerate(totals) if total == max(totals))
    ways = []
    for sides in dict.fromkeys([top, winners] if len(top) == 1 and len(totals) == len(typed) else [winners]):
        won = f"{state.spoken(*sides)} won"
        summary = f"Corrected the result: {won}" + (f"; {_told(state, totals)}." if totals else ".")
        ways.append(Correction(replace(played.game, result=Result(sides, totals or None)), summary, won))
    return ways if len(ways) > 1 else [ways[0]._replace(label="Make the change")]


def _told(state: State[Rules], totals: Sequence[int]) -> str:
    return listed(f"{state.label(side)} {figure(total)}" for side, total in enumerate(totals))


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
            summary = f"Moved the game from {day(game.row.date)} to {day(form['date'].data)}."
            return make(game, Correction(game.played.game, summary, date=form["date"].data))
    return _page("date", game, form)


@blueprint.post("/<any(abandon, resume):action>")
def abandon(slug: str, action: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    if action == "abandon" and game.played.over:
        raise Refusal("This game has been won since that page was opened, so it was not abandoned.")
    changed = replace(game.played.game, abandoned=action == "abandon")
    summary = "Abandoned the game." if changed.abandoned else "Took the game up again."
    return make(game, Correction(changed, summary), then=_table(game))


@blueprint.post("/<any(delete, undelete):action>")
def delete(slug: str, action: str) -> ResponseReturnValue:
    game = access.game_for(slug, Role.SCORE)
    access.demand(game.group, changes.role_to_change(game))
    summary = "Deleted the game." if action == "delete" else "Brought the game back."
    return make(game, Correction(game.played.game, summary, deleted=action == "delete"), then=_table(game))
