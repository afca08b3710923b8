"""The one way to write a form. A view reads what was posted, or what its address asks, only through one."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Self

import wtforms
from flask import flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from referee.refusal import Refusal
from referee.store.changes import Author
from referee.store.db import db, now
from referee.store.models import Group, Role
from referee.web import access
from referee.web.live import stamp

Fields = dict[str, Any]
Sent = MultiDict[str, str]

_LONGEST_WAIT = 366 * 24 * 3600  # seconds; a phone's clock can say anything


class TextField(wtforms.StringField):
    """Blank text is "", never None."""

    data: str

    def process_data(self, value: object) -> None:
        self.data = "" if value is None else str(value)


class NumberField(wtforms.IntegerField):
    """A number that a page wrote, not a person, so one that cannot be read is left at its default."""

    data: int

    def process_formdata(self, valuelist: list[str]) -> None:
        with suppress(IndexError, ValueError):
            self.data = int(valuelist[0])


class DateField(wtforms.DateField):
    """Refuses in the app's words, not the library's."""

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            super().process_formdata(valuelist)
        except ValueError:
            raise ValueError("Give a date, such as 2026-03-14.") from None


class FlagField(wtforms.BooleanField):
    """True if it was sent at all, as a button with no value is."""

    false_values = ()


class Form(wtforms.Form):
    """Fixed fields are class attributes, as usual. Those that depend on a game come from `fields`."""

    def __init__(self, sent: Sent | None = None, obj: object = None, **blank: object) -> None:
        """Holds what was `sent`, by default what was posted; if that is nothing, `obj` and `blank`."""
        self.sent, self.posted = request.form if sent is None else sent, request.method == "POST"
        super().__init__(self.sent or None, obj, data=blank)

    def fields(self) -> Fields:
        return {}

    def process(self, *given: Any, **more: Any) -> None:
        """The library calls this once it has bound the fixed fields."""
        for name, field in self.fields().items():
            BaseForm.__setitem__(self, name, field)
        super().process(*given, **more)

    @contextmanager
    def refusals(self, field: str | None = None) -> Iterator[None]:
        """Show a refusal beside the field it names, or at the top, and undo any half-made write."""
        try:
            yield
        except Refusal as refusal:
            db.session.rollback()
            name = refusal.field if refusal.field and refusal.field in self else field
            if name:
                self[name].errors = [*self[name].errors, str(refusal)]
            else:
                self.form_errors.append(str(refusal))

    def page(self, template: str, **more: object) -> tuple[str, int]:
        return render_template(template, form=self, **more), 422 if self.errors else 200


class QuickForm(Form):
    """For what a save reads. It has only its `blank_fields`, bound once and then copied, for speed."""

    def __init__(self, sent: Sent | None = None) -> None:
        self.sent, self.posted = request.form if sent is None else sent, request.method == "POST"
        BaseForm.__init__(self, ())
        for blank in self.blank_fields():
            field = self._fields[blank.name] = object.__new__(type(blank))
            field.__dict__ = vars(blank).copy()
            if blank.name in self.sent:
                field.process(self.sent)

    def blank_fields(self) -> Sequence[wtforms.Field]:
        raise NotImplementedError


def bound(fields: Fields) -> list[wtforms.Field]:
    """For `QuickForm.blank_fields` to keep."""
    blank = BaseForm(fields)
    blank.process(MultiDict())
    return list(blank)


class Query(Form):
    """A form sent in the address."""

    def __init__(self, **blank: object) -> None:
        super().__init__(request.args, None, **blank)


class Address(Query):
    """The arguments that features share, and those of a feature that has no other form."""

    game, rules = TextField(), TextField()  # what a page is about
    q, find = TextField(), TextField()  # a question for the referee; a name for a game
    also = TextField()  # the facts that the referee asked for
    link, share = TextField(), FlagField()  # getting in
    by_name = FlagField(name="by-name")  # share the server's name, not its number
    take, misses = wtforms.StringField(), NumberField(default=0)  # of a long job's progress page


class ChangeForm(QuickForm):
    """What any form that changes a game carries, besides its own fields."""

    key, waited = TextField(), NumberField(default=0)  # from the outbox
    version, confirmed = NumberField(default=-1), TextField()  # of a correction: as seen, and as agreed to
    from_sheet = FlagField()

    def __init__(self) -> None:
        super().__init__()
        vars(self).update(self._fields)

    @classmethod
    @cache
    def blank_fields(cls) -> list[wtforms.Field]:
        return bound(dict(cls._unbound_fields or ()))

    @classmethod
    def of_request(cls) -> Self:
        """Read once, however many steps of a save ask."""
        if not isinstance(form := request.environ.get("referee.form"), cls):
            form = request.environ["referee.form"] = cls()
        return form

    @property
    def back(self) -> str:
        return "scoresheet.page" if self.from_sheet.data else "table.page"


def commit_and_go(then: str, message: str = "") -> ResponseReturnValue:
    db.session.commit()
    if message:
        flash(message)
    return redirect(then, 303)


def author(group: Group) -> Author:
    """This phone, and this save's key. A plain form's key is its content, so a double tap lands once."""
    form = ChangeForm.of_request()
    if not re.fullmatch(r"[0-9a-f]{16,64}", key := form.key.data):
        fields = [item for item in form.sent.items(multi=True) if item[0] != "csrf_token"]
        key = stamp(session["phone"], request.path, fields)
    return Author(session["phone"], key, access.role_in(group) or Role.WATCH, now() - seconds(form.waited))


def seconds(field: NumberField) -> datetime.timedelta:
    return datetime.timedelta(seconds=min(max(field.data, 0), _LONGEST_WAIT))
