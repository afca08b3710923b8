"""What every form shares."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import wtforms
from flask import g, request, session
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from referee.refusal import Refusal
from referee.store.changes import Author
from referee.store.db import db, now
from referee.store.models.groups import Role
from referee.web import access
from referee.web.live import stamp

_LONGEST_WAIT = 366 * 24 * 3600  # seconds; a phone's clock can say anything


Fields = dict[str, Any]
Sent = MultiDict[str, str]


class Form(wtforms.Form):
    """Fixed fields are class attributes, as usual. Those that depend on a game come from `fields`."""

    def __init__(self, sent: Sent | None = None, obj: object = None, **blank: object) -> None:
        """Holds what was `sent`, by default what was posted; if that is nothing, `obj` and `blank`."""
        super().__init__()
        for name, field in self.fields().items():
            BaseForm.__setitem__(self, name, field)
        self.sent = request.form if sent is None else sent
        self.process(self.sent or None, obj, blank)

    def fields(self) -> Fields:
        return {}


def filled(
    fields: Mapping[str, Any],
    blank: Mapping[str, object] | None = None,
    sent: MultiDict[str, str] | None = None,
) -> BaseForm:
    """A form of these fields, holding what was posted or else the `blank` values."""
    form = BaseForm(fields.items())
    form.process(sent or request.form or None, data=blank)
    return form


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal beside the field it names, or at the top, and undo any half-made write."""
    try:
        yield
    except Refusal as refusal:
        db.session.rollback()
        name = refusal.field if refusal.field and refusal.field in form else field
        if name:
            form[name].errors = [*form[name].errors, str(refusal)]
        else:
            form.form_errors.append(str(refusal))


def status_of(form: BaseForm) -> int:
    return 422 if form.errors else 200


def author() -> Author:
    """This phone, and this save's key. A plain form's key is its content, so a double tap lands once."""
    key = request.form.get("key", "")
    if not re.fullmatch(r"[0-9a-f]{16,64}", key):
        fields = [item for item in request.form.items(multi=True) if item[0] != "csrf_token"]
        key = stamp(session["phone"], request.path, fields)
    role = access.role_in(g.group) or Role.WATCH
    return Author(session["phone"], key, role, now() - seconds("waited"))


def seconds(field: str) -> datetime.timedelta:
    return datetime.timedelta(seconds=min(max(request.form.get(field, 0, type=int), 0), _LONGEST_WAIT))
