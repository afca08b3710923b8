"""The rulings that a table writes down for itself."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, TextAreaField

from referee.rules.presets import PRESETS
from referee.rulings.catalogue import ids_of
from referee.rulings.ruling import ruling
from referee.store import own_rulings
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.groups import Role
from referee.web import access
from referee.web.forms import refusals_on, status_of
from referee.web.page_rules import context

blueprint = Blueprint("own_rulings", __name__, url_prefix="/referee/ours")


class RulingForm(Form):
    question = TextAreaField("What came up")
    answer = TextAreaField("What the table decided")
    # The game may move on while this is typed, so the hand is checked against its log instead.
    hand = RadioField("When", coerce=int, validate_choice=False)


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
    key = request.args.get("topic")
    topic = ruling(about.rules, key) if key in ids_of(about.rules.kind) else None
    hands = _hands(about.game) if about.game else []
    latest = hands[-1][0] if hands else 0
    form = RulingForm(request.form, question=request.args.get("q", topic.title if topic else ""), hand=latest)
    form.hand.choices = hands
    if request.method == "POST":
        known = about.game and (about.game.played.line(form.hand.data) or form.hand.data == latest)
        hand = form.hand.data if known else latest or None
        with refusals_on(form):
            words = (form.question.data or "", form.answer.data or "")
            own_rulings.add(group, about.rules, *words, topic.id if topic else None, about.game, hand)
            db.session.commit()
            flash("Written down. It comes first the next time anyone here asks.")
            return redirect(url_for(".page", **about.args), 303)
    return render_template(
        "own_rulings/new.html", about=about, presets=PRESETS, form=form, topic=topic
    ), status_of(form)


@blueprint.post("/<slug>/remove")
def remove(slug: str) -> ResponseReturnValue:
    about = context()
    own_rulings.remove(access.group_for(Role.SCORE), slug)
    db.session.commit()
    flash("Ruling removed.")
    return redirect(url_for(".page", **about.args), 303)
