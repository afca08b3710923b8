"""A season's name and nights."""

import datetime

from referee.import_export.dates import read_date
from referee.refusal import Refusal
from referee.web.forms import Form, TextField


class SeasonForm(Form):
    name = TextField("Name")
    first = TextField("First night")
    last = TextField("Last night", description="Leave it empty for a season that runs on.")


def night_in(field: TextField) -> datetime.date | None:
    try:
        return read_date(text) if (text := field.data.strip()) else None
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field.name) from None
