"""A group's own settings, and the server's groups."""

import zoneinfo

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, StringField

from referee.store import groups
from referee.store.db import db
from referee.store.models.groups import Role
from referee.web import access
from referee.web.forms import refusals_on, status_of
from referee.words import new_name

blueprint = Blueprint("groups", __name__)


class GroupForm(Form):
    name = StringField("Name of the group")
    timezone = StringField(
        "Time zone", description="A game night runs until 5 in the morning, by this clock."
    )


@blueprint.route("/group", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    form = GroupForm(request.form, obj=group)
    if request.method == "POST":
        with refusals_on(form, "name"):
            groups.rename(group, new_name(form.name.data or ""))
            if form.timezone.data:
                groups.set_timezone(group, form.timezone.data.strip())
            db.session.commit()
            flash("Saved.")
            return redirect(url_for("home.page"), 303)
    zones = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone)
    return render_template("groups/settings.html", form=form, zones=zones), status_of(form)


@blueprint.route("/groups/new", methods=["GET", "POST"])
def create() -> ResponseReturnValue:
    access.group_for(Role.OWN)
    form = GroupForm(request.form)
    if request.method == "POST":
        with refusals_on(form, "name"):
            group = groups.create(new_name(form.name.data or ""))
            db.session.commit()
            access.switch_to(group)
            flash(f"{group.name} is ready. Give this link to whoever will run it.")
            return redirect(url_for("share.page", link="manage"), 303)
    return render_template("groups/new.html", form=form), status_of(form)


@blueprint.post("/groups/<int:group_id>/open")
def switch(group_id: int) -> ResponseReturnValue:
    access.group_for(Role.WATCH)
    mine = {group.number: group for group in access.my_groups()}
    access.switch_to(mine.get(group_id) or abort(404, "This phone has no link to that group."))
    return redirect(url_for("home.page"), 303)
