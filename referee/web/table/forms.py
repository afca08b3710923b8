"""What the form for one deal must do, whatever the game."""

import contextvars
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms import Field, IntegerField, RadioField
from wtforms.form import BaseForm
from wtforms.validators import Optional

from referee.refusal import Refusal
from referee.rules.entries import Dealt, Misdeal
from referee.rules.kinds import AnyDeal
from referee.rules.replay import Replay
from referee.rules.state import Outcome, State
from referee.web.forms import ChangeForm, Fields, NumberField, QuickForm, Sent, TextField, bound
from referee.web.short_names import on_first_names, short_names
from referee.web.table.seating import Seating


class _OneOf(RadioField):
    def pre_validate(self, form: BaseForm) -> None:
        # The library makes two objects of every choice to find one.
        if self.data not in self.choices:
            super().pre_validate(form)


def one_of(label: str, choices: Iterable[tuple[object, object]]) -> RadioField:
    """A choice that may be left blank. Its data is always text."""
    offered = {str(value): str(text) for value, text in choices}
    return _OneOf(label, [Optional(strip_whitespace=False)], choices=offered, default="")


def seat_choices(state: State[Any]) -> list[tuple[int, str]]:
    return [(seat, state.name(seat)) for seat in state.seats]


class SaveForm(ChangeForm):
    """What a save from the table carries besides its deal, mostly written by the outbox."""

    saw = TextField()  # what its page showed
    follows = TextField()  # the key of the phone's save before
    since_bid = NumberField(default=0)
    next_waited = NumberField(default=0)  # as `waited`, of the whole deal that is next in the outbox
    showing = TextField()  # the basis of the screen that the phone has gone on to
    choice, same_as = TextField(), IntegerField()  # answers to a question about it


class DealForm(QuickForm):
    """Its kind's table.html draws it at the table, and fields.html on the sheet."""

    def __init__(self, state: State[Any], sent: Sent | None = None, shown: Outcome | None = None) -> None:
        """Holds what was `sent`, or else the deal `shown`."""
        self.state, self.seating = state, Seating.of(state)
        if sent is None:
            dealer = shown.entry.dealer if shown and isinstance(shown.entry, Dealt) else None
            values: dict[str, Any] = {"dealer": dealer, **self.values(shown)}
            sent = MultiDict({name: value for name, value in values.items() if value is not None})
            sent = MultiDict([(name, str(value)) for name, value in sent.items(multi=True)])
        super().__init__(sent)

    def blank_fields(self) -> list[Field]:
        """`fields` go by the seating alone."""
        return _blank_fields(type(self), self.seating)

    def drawn(self, macro: Callable[..., str], *names: str, **more: Hashable) -> str:
        """`macro(form, **more)`, kept once drawn. It sees no score, and only choices whose names start so."""
        seen: Any = names and [field for name, field in self._fields.items() if name.startswith(names)]
        # An address can put anything in a field, and only its own choices are worth keeping.
        held = tuple([(field.name, field.data) for field in seen if field.data in field.choices])
        return _drawn(macro, type(self), self.seating, held, **more)

    @classmethod
    def at_table(cls, played: Replay, asked: Mapping[str, str]) -> Self:
        """The form of the deal in play. `asked` is the query of the page's address."""
        return cls(on_first_names(played.now), shown=played.pending)

    def values(self, shown: Outcome | None) -> dict[str, Any]:
        """The fields that would record this deal."""
        raise NotImplementedError

    def deal(self, dealer: int | None) -> AnyDeal:
        """What the fields, already checked against their choices, record."""
        raise NotImplementedError

    def save_label(self, outcome: Outcome) -> tuple[str, str]:
        """Two lines for the Save button, stating what it will do."""
        return outcome.title, outcome.why

    def entry(self) -> AnyDeal:
        if wrong := next((field for field in self if field.raw_data and not field.validate(self)), None):
            wrong.errors = []
            raise Refusal(
                f"“{wrong.label.text}” has a choice that this game does not offer.", field=wrong.name
            )
        dealer = self.number("dealer")
        return Misdeal(dealer=dealer) if self["misdeal"].data else self.deal(dealer)

    def revised(self, earlier: Outcome) -> AnyDeal:
        """The entry, keeping what the form cannot show wherever the correction leaves it true."""
        assert isinstance(earlier.entry, AnyDeal)
        entry = self.entry()
        # A misdeal, or a hand that everyone passed, shows as a blank form.
        with suppress(Refusal):
            if entry == type(self)(self.state, shown=earlier).entry():
                return earlier.entry
        return entry

    def number(self, name: str) -> int | None:
        text = self[name].data if name in self else ""
        return int(text) if text else None

    def short_names(self, letters: int) -> list[str]:
        return short_names(self.seating.names, letters)


@lru_cache(maxsize=256)
def _blank_fields(kind: type[DealForm], seating: Seating) -> list[Field]:
    form = object.__new__(kind)
    form.state = seating.state
    common: Fields = {
        "dealer": one_of("Dealer", seat_choices(form.state)),
        "misdeal": one_of("Misdeal", [("yes", "Yes")]),
    }
    return bound(common | form.fields())


@lru_cache(maxsize=1024)
def _drawn(
    macro: Callable[..., str],
    kind: type[DealForm],
    seating: Seating,
    held: tuple[tuple[str, str], ...],
    **more: Hashable,
) -> str:
    form = kind(seating.state, MultiDict(held))
    # Apart from the request, so that a macro which asks anything of it fails rather than going stale.
    return contextvars.Context().run(macro, form, **more)
