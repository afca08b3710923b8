"""Naming, changing and removing seasons."""

import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, StringField

from referee.import_export.dates import read_date
from referee.refusal import Refusal
from referee.stats.periods import named
from referee.store import groups, seasons
from referee.store.db import db
from referee.store.models.groups import Role
from referee.web import access
from referee.web.forms import refusals_on, status_of
from referee.words import new_name

blueprint = Blueprint("named_seasons", __name__, url_prefix="/seasons")


class SeasonForm(Form):
    name = StringField("Name")
    first = StringField("First night")
    last = StringField("Last night", description="Leave it empty for a season that runs on.")


def _night(field: StringField) -> datetime.date | None:
    try:
        return read_date(text) if (text := str(field.data or "").strip()) else None
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field.name) from None


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<int:season_id>", methods=["GET", "POST"])
def page(season_id: int | None = None) -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    every = seasons.every(group)
    season = next((each for each in every if each.id == season_id), None)
    if season_id is not None and season is None:
        abort(404, "There is no such season in this group.")
    form = SeasonForm(request.form, obj=season, first=groups.tonight(group))
    if request.method == "POST":
        with refusals_on(form, "name"):
            first = _night(form.first)
            if first is None:
                raise Refusal("Give the season's first night.", field="first")
            saved = seasons.save(group, new_name(form.name.data or ""), first, _night(form.last), season)
            db.session.commit()
            return redirect(url_for("season.page", season=named(saved).key), 303)
    return render_template("named_seasons/page.html", form=form, seasons=every, season=season), status_of(
        form
    )


@blueprint.post("/<int:season_id>/remove")
def remove(season_id: int) -> ResponseReturnValue:
    for season in seasons.every(access.group_for(Role.MANAGE)):
        if season.id == season_id:
            flash(f"Removed {season.name}. Its games are all still there.")
            db.session.delete(season)
            db.session.commit()
    return redirect(url_for(".page"), 303)
