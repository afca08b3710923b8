"""The rule book of a preset or of one game, and the list of presets. Only a game's needs a link."""

from flask import Blueprint, render_template

from referee import limits
from referee.house_rules.questions import other_names, presets_called
from referee.rules.presets import Preset
from referee.rulings.book.contents import rule_book
from referee.rulings.book.parts import player_counts
from referee.web.forms import Address
from referee.web.page_rules import context

blueprint = Blueprint("rule_book", __name__)
blueprint.add_app_template_filter(player_counts)
blueprint.add_app_template_filter(other_names)


@blueprint.app_template_global()
def presets_found() -> list[Preset]:
    """What the page's search box finds."""
    return presets_called(Address().find.data[: limits.NAME_LENGTH])


@blueprint.get("/rules")
def page() -> str:
    about = context()
    return render_template("rule_book/page.html", about=about, book=rule_book(about.rules))


@blueprint.get("/rules/all")
def index() -> str:
    return render_template("rule_book/index.html")
