"""Typing in finished games from paper."""

from typing import TypeVar

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.import_export import importing
from referee.store import imports
from referee.store.db import db
from referee.store.models.groups import Role
from referee.web import access
from referee.web.import_export.forms import PaperForm
from referee.words import counted, listed

T = TypeVar("T")


def paper() -> ResponseReturnValue:
    group = access.group_for(Role.SCORE)
    form = PaperForm(group, request.form)
    if form.save.data and (found := form.read()):
        if not imports.find(group, form.key):
            added = imports.add_from_paper(group, form.key, list(importing.arrivals(group, found)))
            db.session.commit()
            new = f" New players: {listed(form.new_names)}." if form.new_names else ""
            flash(f"Added {counted(added, 'game')}.{new}")
        return redirect(url_for("season.page"), 303)
    return form.page("import_export/paper.html")
