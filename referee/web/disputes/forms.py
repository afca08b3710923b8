"""What a dispute's pages are asked and sent, apart from their taps."""

from wtforms import StringField

from referee.web.forms import Fields, FlagField, Form, NumberField, Query, TextField
from referee.web.number_fields import TotalField


class DisputeQuery(Query):
    hand = NumberField(default=0)
    players, bid = NumberField(), StringField()  # without a game


class OfferForm(Form):
    """Accepting a new account of a hand: `offer` in _offer.html."""

    identity, account = TextField(), TextField()
    saw = FlagField()  # sent by a page drawn while the hand was in play


class GoingOutQuery(Query):
    def __init__(self, sides: list[str]) -> None:
        self.sides = sides
        super().__init__()

    def fields(self) -> Fields:
        return {f"total-{side}": TotalField(label) for side, label in enumerate(self.sides)}
