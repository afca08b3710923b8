"""Totals and money, read as people write them.

Both are text boxes. A browser's number box drops what it cannot read, so "3-" would arrive as nothing.
"""

import re
from decimal import Decimal
from typing import Any

from wtforms import Field
from wtforms.form import BaseForm
from wtforms.validators import StopValidation
from wtforms.widgets import TextInput

from referee import limits
from referee.import_export.spreadsheets.cells import number, shown
from referee.words import figure

_THOUSANDS = re.compile(r"(?<=[1-9]),(?=\d{3}(?!\d))")  # the comma of 1,000
_MONEY = re.compile(r"(?P<before>[^\d.,\s-]*) ?(?P<amount>\d+|\d*[.,]\d\d?) ?(?P<after>[^\d.,\s-]*)")
_WHOLE = {"$": ("dollar", "dollars"), "€": ("euro", "euros"), "£": ("pound", "pounds")}
_CENTS = ("c", "¢", "cent", "cents")
_HUNDREDTHS = {"$": _CENTS, "€": _CENTS, "£": ("p", "pence")}


class _Written(Field):
    """Shown again as it was typed. `data` is None if it is blank or cannot be read."""

    widget = TextInput()

    @property
    def typed(self) -> str:
        return " ".join(self.raw_data[0].split()) if self.raw_data else ""

    def _value(self) -> str:
        return str(self.raw_data[0] if self.raw_data else "" if self.data is None else self.data)


class TotalField(_Written):
    """A whole number. "-3", "3-", "(3)" and "3 in the hole" are all −3."""

    def __init__(
        self,
        label: str,
        least: int = -limits.MOST_POINTS,
        most: int = limits.MOST_POINTS,
        **options: Any,
    ) -> None:
        # An iPhone's number pad has no minus sign.
        super().__init__(label, render_kw={"inputmode": "numeric"} if least >= 0 else None, **options)
        self.least, self.most = least, most

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = number(_THOUSANDS.sub("", self.typed))

    def pre_validate(self, form: BaseForm) -> None:
        if self.typed and self.data is None:
            hole = " For a total in the hole, write -3." if self.least < 0 else ""
            raise StopValidation(f"{shown(self.typed)} is not a whole number.{hole}")
        if self.data is not None and not self.least <= self.data <= self.most:
            raise StopValidation(f"Give a number from {figure(self.least)} to {figure(self.most)}.")


class MoneyField(_Written):
    """An amount in the unit that the form's field `unit` holds: "0.25", "0,25", "$.25" or "25c"."""

    def __init__(self, label: str, unit: str, **options: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal"}, **options)
        self.unit = unit

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = None  # until the unit is known

    def pre_validate(self, form: BaseForm) -> None:
        if self.typed:
            unit = form[self.unit].data or ""
            self.data = _amount(self.typed, unit) if len(self.typed) <= limits.NAME_LENGTH else None
            if self.data is None:
                raise StopValidation(f"Give an amount in {unit}, such as 2 or 0.25.")


def _amount(text: str, unit: str) -> Decimal | None:
    match = _MONEY.fullmatch(_THOUSANDS.sub("", text.casefold()))
    if match is None:
        return None
    amount, word = Decimal(match["amount"].replace(",", ".")), match["before"] + match["after"]
    if word in _HUNDREDTHS.get(unit, ()) and match["amount"].isdigit():
        return amount.scaleb(-2)
    return amount if word in ("", unit.casefold(), *_WHOLE.get(unit, ())) else None
