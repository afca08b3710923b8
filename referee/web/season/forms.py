"""What the address of a season page asks for."""

import re

from wtforms import SelectMultipleField, StringField

from referee.web.forms import FlagField, Query, TextField


class CountField(TextField):
    @property
    def count(self) -> int | None:
        """From 1. Anything else is as good as none."""
        return int(self.data) or None if re.fullmatch(r"[0-9]{1,9}", self.data) else None


class SeasonQuery(Query):
    season, variant, guests = TextField(), TextField(), TextField()
    by, sort, least = TextField(), TextField(), CountField()  # of the standings
    line = SelectMultipleField()  # players on the ratings chart
    page_number = CountField(name="page")


class GamesQuery(Query):
    """The games behind a figure."""

    player, partner, rival = TextField(), SelectMultipleField(), StringField()
    result, did, run = TextField(), TextField(), TextField()
    side, stakes = FlagField(), FlagField()
