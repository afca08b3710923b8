"""A group's name and clock."""

from referee.web.forms import Form, TextField


class GroupForm(Form):
    name = TextField("Name of the group")
    timezone = TextField("Time zone", description="A game night runs until 5 in the morning, by this clock.")
