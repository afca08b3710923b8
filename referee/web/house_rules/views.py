"""Choosing the rules of a new game, saving them under a name, and correcting a game's."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.house_rules.questions import STAKES, differences
from referee.refusal import Refusal
from referee.rules.kinds import AnyRules
from referee.rules.options import Rules
from referee.rules.presets import PRESETS
from referee.rules.rule_changes import can_change_from_now, from_now, throughout
from referee.store import groups, saved_rules
from referee.store.games import StoredGame
from referee.store.models.groups import Group, Role
from referee.web import access
from referee.web.corrections import confirming
from referee.web.corrections.confirming import Correction
from referee.web.forms import commit_and_go
from referee.web.house_rules.forms import ChooserQuery, HouseForm, NameForm
from referee.web.page_rules import context, read_rules, write_rules
from referee.words import new_name

blueprint = Blueprint("house_rules", __name__)
blueprint.add_app_template_global(differences)


def onward(endpoint: str, rules: AnyRules, **more: str) -> str:
    # Not through url_for, which would obey an argument called _external or _scheme.
    carried = ChooserQuery().carried()
    return f"{url_for(endpoint)}?{urlencode([*carried, ('rules', write_rules(rules)), *more.items()])}"


@blueprint.context_processor
def _for_templates() -> dict[str, object]:
    return {"carried": ChooserQuery().carried, "onward": onward, "STAKES": STAKES}


@blueprint.get("/new/rules")
def choose() -> str:
    group = access.group_for(Role.SCORE)
    rules = context().rules
    name, saved = saved_rules.name_of(group, rules), saved_rules.every(group)
    return render_template("house_rules/choose.html", rules=rules, name=name, saved=saved)


@blueprint.route("/new/rules/house", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    group = access.group_for(Role.SCORE)
    asked = ChooserQuery()
    saved = asked.saved.data
    form = HouseForm(context().rules, saved)
    if form.posted:
        with form.refusals():
            if rules := form.rules():
                _save_if_named(group, form, rules, replacing=saved)
                if form.name.data.strip():
                    groups.remember_rules(group, rules)
                return commit_and_go(onward("new_game.page", rules))
    was = read_rules(asked.was.data) if asked.was.data else form.start
    return form.page("house_rules/edit.html", saved=saved, was=was)


@blueprint.route("/new/rules/remove", methods=["GET", "POST"])
def remove() -> ResponseReturnValue:
    group = access.group_for(Role.SCORE)
    back = onward("house_rules.choose", context().rules)
    saved = saved_rules.find(group, NameForm().name.data or ChooserQuery().saved.data)
    if saved is None:
        return redirect(back, 303)
    if request.method != "POST":
        return render_template("house_rules/remove.html", saved=saved, back=back)
    saved_rules.remove(group, saved.name)
    return commit_and_go(back, f"Removed “{saved.name}” from the saved rules.")


@blueprint.route("/games/<slug>/rules", methods=["GET", "POST"])
def correct(slug: str) -> ResponseReturnValue:
    game = access.game_to_change(slug)
    was = game.played.game.latest_rules
    form = HouseForm(read_rules(other) if (other := ChooserQuery().rules.data) else was)
    if form.start.kind != was.kind:
        raise Refusal("Those are the rules of another kind of game. Start a new game to play it.")
    if form.posted:
        with form.refusals():
            if rules := form.rules():
                ways = _ways_to_play_by(game, rules)
                # Committed with the correction, and not before it is agreed to.
                _save_if_named(game.group, form, rules)
                then = url_for("table.page", slug=slug)
                return confirming.correct(game, *ways, show="always", then=then)
    others = [*saved_rules.every(game.group), *((preset.name, preset.rules) for preset in PRESETS.values())]
    others = [(name, rules) for name, rules in others if rules.kind == was.kind]
    return form.page("house_rules/correct.html", game=game, others=others)


def _save_if_named(group: Group, form: HouseForm, rules: AnyRules, replacing: str = "") -> None:
    if name := form.name.data.strip():
        saved_rules.save(group, new_name(name, "name"), rules, replacing)


def _ways_to_play_by(game: StoredGame, rules: AnyRules) -> list[Correction]:
    """From the next deal; and throughout, if what is recorded could have happened under these rules."""
    played, was = game.played, game.played.game.latest_rules
    summary, next_deal = _summary(was, rules), f"From the next {rules.deal_word}"
    ways = []
    if can_change_from_now(played, rules):
        with suppress(Refusal):
            ways.append(
                Correction(game.trial(from_now(played, rules)).game, f"{next_deal}: {summary}", next_deal)
            )
    try:
        changed = game.trial(throughout(played, rules)).game
    except Refusal as unfit:
        if not ways:
            raise Refusal(f"These rules do not fit what was recorded. {unfit}") from None
        return [
            ways[0]._replace(notes=["What is recorded keeps the old rules, since the new do not fit it."])
        ]
    note = rules.not_rescored(was) if played.state.scored else ""
    whole = Correction(changed, summary, notes=[note] if note else [])
    return [*ways, whole._replace(label="For the whole game")] if ways else [whole]


def _summary(was: Rules, rules: AnyRules) -> str:
    game = "" if was.preset == rules.preset else f" to {PRESETS[rules.preset].name}"
    answers = (f" {each.ask} {each.answer}." for each in differences(rules, None if game else was))
    return f"Changed the rules{game}.{''.join(answers)}"
