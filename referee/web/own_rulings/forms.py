"""Writing down a ruling."""

from wtforms import RadioField, TextAreaField

from referee.web.forms import Form, Query, TextField


class RulingForm(Form):
    question = TextAreaField("What came up")
    answer = TextAreaField("What the table decided")
    # The game may move on while this is typed, so the hand is checked against its log instead.
    hand = RadioField("When", coerce=int, validate_choice=False)


class RulingQuery(Query):
    """What the page was opened from: a question that was asked, or one of the referee's rulings."""

    q, topic = TextField(), TextField()
