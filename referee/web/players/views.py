"""The group's players: each one's figures, and renaming, retiring and merging."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.refusal import Refusal
from referee.stats import partners_and_rivals, standings
from referee.stats.player_figures import profile
from referee.stats.scope import Scope
from referee.store import merges, players, rosters
from referee.store.db import db
from referee.store.models.groups import Group, Player, Role
from referee.web import access
from referee.web.forms import Sent, commit_and_go
from referee.web.players.forms import MergeForm, PlayerForm
from referee.web.season.filters import Filters

blueprint = Blueprint("players", __name__, url_prefix="/players")

PAIRS_SHOWN = 20
# Never more than a database's integer can hold.
ONE = "/<int(max=2147483647):player_id>"


def _player(group: Group, player_id: int) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.group_id != group.id:
        abort(404, "There is no such player in this group.")
    return player


@blueprint.get("")
def page() -> str:
    group = access.group_for(Role.WATCH)
    lines = {line.players[0]: line for line in standings.by_player(Scope(group))}
    return render_template("players/all.html", players=rosters.listed_players(group), lines=lines)


@blueprint.get(ONE)
def one(player_id: int) -> ResponseReturnValue:
    view = Filters()
    player = _player(view.group, player_id)
    if player.merged_into:
        return redirect(view.url(".one", player_id=player.merged_into))
    lines = {line.players[0]: line for line in standings.by_player(view.scope)}
    mine = lines.pop(player, None)
    others = [line for other, line in lines.items() if view.scope.shows(other)]
    partners, rivals = partners_and_rivals.partners_and_rivals(mine, others) if mine else ([], [])
    return render_template(
        "players/one.html",
        view=view,
        player=player,
        line=mine,
        profile=profile(view.scope, player.id),
        partners=partners[:PAIRS_SHOWN],
        rivals=rivals[:PAIRS_SHOWN],
        best=partners_and_rivals.best_partner(partners),
        nemesis=partners_and_rivals.nemesis(rivals),
    )


@blueprint.route(f"{ONE}/change", methods=["GET", "POST"])
def change(player_id: int) -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    player = _player(group, player_id)
    if player.merged_into:
        return redirect(url_for(".change", player_id=player.merged_into), 303)
    form = PlayerForm(obj=player)
    if form.posted:
        with form.refusals("name"):
            name = players.typed_name(group, form.name.data)
            kept = merges.keep_as(group, player, name)
            players.rename(group, kept.id, name)
            kept.guest, kept.retired = form.guest.data, form.retired.data
            return commit_and_go(url_for(".page"), f"Saved {kept.name}.")
    return _change_page(group, player, form, MergeForm(Sent()))


@blueprint.post(f"{ONE}/merge")
def merge(player_id: int) -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    player, form = _player(group, player_id), MergeForm()
    with form.refusals("into"):
        kept = next((other for other in players.every(group) if str(other.id) == form.into.data), None)
        if kept is None:
            raise Refusal(f"Choose who {player.name} really is.")
        merges.merge(group, player, kept)
        db.session.commit()
        flash(f"{player.name}'s games are now {kept.name}'s. You can undo that below.")
        return redirect(url_for(".change", player_id=kept.id), 303)
    return _change_page(group, player, PlayerForm(Sent(), player), form)


@blueprint.post(f"{ONE}/unmerge")
def unmerge(player_id: int) -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    player = _player(group, player_id)
    merges.undo(group, player)
    return commit_and_go(url_for(".page"), f"{player.name} is a separate player again.")


def _change_page(group: Group, player: Player, form: PlayerForm, merging: MergeForm) -> tuple[str, int]:
    everyone = players.every(group)
    others = [(str(p.id), p.name) for p in everyone if p is not player and not p.merged_into]
    merging.into.choices = [("", "Choose a player"), *others]
    merged = [other for other in everyone if other.merged_into == player.id]
    shown, code = form.page(
        "players/change.html", player=player, merging=merging, others=others, merged=merged
    )
    return shown, 422 if merging.errors else code
