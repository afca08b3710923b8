"""The rulings that a table writes down for itself."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.rules.presets import PRESETS
from referee.rulings.catalogue import ids_of
from referee.rulings.ruling import ruling
from referee.store import own_rulings
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.groups import Role
from referee.web import access
from referee.web.forms import commit_and_go
from referee.web.own_rulings.forms import RulingForm, RulingQuery
from referee.web.page_rules import context

blueprint = Blueprint("own_rulings", __name__, url_prefix="/referee/ours")


def _hands(game: StoredGame) -> list[tuple[int, str]]:
    """The hand just scored and the one in play, by their ids; the likelier last."""
    played = game.played
    done, word = played.state.scored, played.state.rules.deal_word.capitalize()
    scored = [(line.entry.id, f"{word} {done}, just over") for line in played.outcomes if line.scored]
    return scored[-1:] + ([] if played.over else [(game.deal_in_play(), f"{word} {done + 1}, in play")])


@blueprint.get("")
def page() -> str:
    about = context()
    ours = own_rulings.every(access.group_for(Role.WATCH), about.rules.kind)
    return render_template("own_rulings/page.html", about=about, presets=PRESETS, ours=ours)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    about = context()
    group = access.group_for(Role.SCORE)
    key = RulingQuery().topic.data
    topic = ruling(about.rules, key) if key in ids_of(about.rules.kind) else None
    hands = _hands(about.game) if about.game else []
    latest = hands[-1][0] if hands else 0
    form = RulingForm(question=RulingQuery(q=topic and topic.title).q.data, hand=latest)
    form.hand.choices = hands
    if form.posted:
        known = about.game and (about.game.played.line(form.hand.data) or form.hand.data == latest)
        hand = form.hand.data if known else latest or None
        with form.refusals():
            words = (form.question.data or "", form.answer.data or "")
            own_rulings.add(group, about.rules, *words, topic.id if topic else None, about.game, hand)
            db.session.commit()
            flash("Written down. It comes first the next time anyone here asks.")
            return redirect(url_for(".page", **about.args), 303)
    return form.page("own_rulings/new.html", about=about, presets=PRESETS, topic=topic)


@blueprint.post("/<slug>/remove")
def remove(slug: str) -> ResponseReturnValue:
    about = context()
    own_rulings.remove(access.group_for(Role.SCORE), slug)
    return commit_and_go(url_for(".page", **about.args), "Ruling removed.")
