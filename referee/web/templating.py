"""What every template can use."""

import datetime
from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Flask, g, session
from flask.templating import Environment
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.runtime import Macro

from referee import limits, words
from referee.kinds import FOLDERS
from referee.rules import cards
from referee.rules.options import money, up_or_down
from referee.rules.presets import PRESETS
from referee.rules.stakes import balances, for_stakes
from referee.rules.tricks.points import POINTS
from referee.stats.score_chart import score_chart
from referee.store import colours
from referee.store.changes import role_to_change
from referee.store.models import Role
from referee.store.saves import saw
from referee.web import access, assets
from referee.web.disputes.taps import page_args
from referee.web.edition import is_pocket
from referee.web.page_rules import write_rules
from referee.web.quick_drawing import DirectCalls, SharedGlobals, Unindented, keeping_addresses
from referee.web.short_names import on_first_names, short_names, side_labels, side_lines
from referee.web.table.finish import bids_made, story
from referee.web.table.steps import when
from referee.web.text_direction import IsolatingTemplate


def day(date: datetime.date) -> str:
    return f"{date:%a} {date.day} {date:%b %Y}"


def table_slug() -> str | None:
    """The game that the Table and Sheet tabs lead to."""
    slug: str | None = g.game.row.slug if "game" in g else session.get("game") if access.roles() else None
    return slug


def colour_of(name: str) -> int | None:
    """Of the player of the page's group who has this full name, if there is one."""
    if "colours" not in g:
        group = access.current_group()
        g.colours = colours.by_name(group) if group else {}
    found: int | None = g.colours.get(words.name_key(name))
    return found


def initial(name: str) -> str:
    return next((char for char in name if char.isalnum()), name[:1]).upper()[:1]


def _shared_macros(templates: Environment) -> dict[str, Any]:
    """Those of templates/_*.html. A page has them unasked, though a file of macros must import them."""
    modules = (templates.get_template(path.name).module for path in assets.ROOT.glob("templates/_*.html"))
    return {name: macro for each in modules for name, macro in vars(each).items() if isinstance(macro, Macro)}


def _by_name(*functions: Callable[..., object]) -> dict[str, Any]:
    return {each.__name__: each for each in functions}


def install(app: Flask) -> None:
    of_kinds = PrefixLoader({key: FileSystemLoader(folder / "templates") for key, folder in FOLDERS.items()})
    app.jinja_loader = ChoiceLoader([FileSystemLoader(assets.ROOT / "templates"), of_kinds])
    app.jinja_environment = SharedGlobals
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
        "cache_size": -1,  # all of them, in a plain dict
        "extensions": [Unindented],
    }
    app.jinja_env.template_class, app.jinja_env.context_class = IsolatingTemplate, DirectCalls
    app.context_processor(cache(lambda: _shared_macros(app.jinja_env)))
    filters, known = app.jinja_env.filters, app.jinja_env.globals
    filters |= _by_name(words.figure, words.signed, words.tenths, words.percent, words.listed, words.counted)
    filters |= _by_name(cards.card_name, cards.card_spoken, cards.rank_name, cards.a_rank)
    filters |= _by_name(money, up_or_down, day, initial) | {"as_argument": write_rules}
    known |= _by_name(assets.inline, assets.icon_in_page, assets.build)
    known |= _by_name(Role, access.may, access.may_change, access.why_unchangeable, role_to_change)
    known |= _by_name(access.is_poll, is_pocket, table_slug, page_args, keeping_addresses(app), when)
    known |= _by_name(colour_of, on_first_names, short_names, side_labels, side_lines)
    known |= _by_name(story, bids_made, saw, balances, for_stakes, score_chart)
    known |= {"PRESETS": PRESETS, "POINTS": POINTS, "limits": limits}
    known |= {"JOKERS": cards.JOKERS, "SUITS": cards.SUITS, "SYMBOLS": cards.SYMBOLS}
