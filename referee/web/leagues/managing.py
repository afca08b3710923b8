"""The secretary's pages."""

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.leagues import organising, playing
from referee.leagues import stored as leagues
from referee.leagues.entry_list import read_list
from referee.leagues.progress import Progress
from referee.refusal import Refusal
from referee.store.models import Role
from referee.web import access
from referee.web.forms import author, commit_and_go
from referee.web.leagues.finding import league_for
from referee.web.leagues.forms import DRAWS, EntrantForm, ListForm, ManagerForm, NewLeagueForm, SettingsForm
from referee.words import counted, listed


def new() -> ResponseReturnValue:
    group = access.group_for(Role.MANAGE)
    form = NewLeagueForm(group)
    first_round = url_for(".tables", uid=form.uid, round=1)
    if form.posted and form.validate():
        with form.refusals():
            settings, entered = form.settings(), read_list(form.names.data or "")
            if made := leagues.find(group, form.uid):
                if made.league.name == settings["name"]:
                    return redirect(first_round, 303)
                form.ticket.data = ""  # the page was gone back to, for another league
            organising.create(group, form.uid, entered, draw=form.draw.data or None, **settings)
            return commit_and_go(url_for(".tables", uid=form.uid, round=1))
    return form.page("leagues/new.html")


def manage(uid: str) -> str:
    stored = league_for(uid, Role.MANAGE)
    return render_template(
        "leagues/manage.html",
        stored=stored,
        draw=DRAWS[stored.league.draw],
        sizes=organising.knockout_sizes(stored.progress),
        removable=organising.can_remove(stored.progress),
    )


def settings(uid: str) -> ResponseReturnValue:
    stored = league_for(uid, Role.MANAGE)
    form = SettingsForm(stored.group, stored.league)
    if form.posted and form.validate():
        with form.refusals():
            organising.change(stored, **form.settings())
            return commit_and_go(url_for(".page", uid=uid), "Saved.")
    return form.page("leagues/settings.html", stored=stored)


def entrants(uid: str) -> ResponseReturnValue:
    stored, form = league_for(uid, Role.MANAGE), ListForm()
    if form.posted:
        with form.refusals():
            fixed = stored.progress.fixed  # a new draw does not alter these, so they are read once
            if (number := max(form.away.data, form.back.data)) in range(len(stored.league.entrants)):
                organising.mark_away(stored, number, away=number == form.away.data)
            else:
                organising.enter(stored, read_list(form.names.data or ""))
            return commit_and_go(url_for(".entrants", uid=uid), _redrawn(stored.progress, fixed))
    return form.page("leagues/entrants.html", stored=stored)


def _redrawn(progress: Progress, fixed: set[int]) -> str:
    league = progress.league
    first = next((n for n in range(1, league.length + 1) if n not in fixed), None)
    said = f"The tables are drawn afresh from {league.word} {first}." if first else "Every round has begun."
    for match in progress.round(progress.current):
        if away := progress.missing_at(match):
            who = listed(map(progress.name, away))
            said += f" Table {match.number} still has {who}: put in a substitute or record a forfeit."
    return said


def relist(uid: str, entrant: int) -> ResponseReturnValue:
    stored = league_for(uid, Role.MANAGE)
    if entrant >= len(stored.league.entrants):
        abort(404, "There is nobody at that place in the list.")
    name, who = stored.league.entrants[entrant].name, stored.progress.players((entrant,))
    form = EntrantForm(names=f"{name}: {who}" if name else who)
    if form.posted:
        with form.refusals():
            first, *more = read_list(form.names.data)
            if more:
                raise Refusal("Give one player or team.", field="names")
            organising.relist(stored, entrant, first)
            return commit_and_go(url_for(".entrants", uid=uid))
    return form.page("leagues/relist.html", stored=stored)


def time(uid: str, round: int) -> ResponseReturnValue:
    stored = league_for(uid, Role.MANAGE)
    called = playing.call_time(stored, round, author(stored.group), ManagerForm().after_this_deal.data)
    said = f"Time is called at {counted(called, 'table')}." if called else "No table needed time called."
    return commit_and_go(url_for(".tables", uid=uid, round=round), said)


def tie(uid: str) -> ResponseReturnValue:
    stored, form = league_for(uid, Role.MANAGE), ManagerForm()
    if form.undo.data:
        organising.change(stored, tie_order=())
    else:
        organising.put_ahead(stored, form.ahead.data)
    return commit_and_go(url_for(".page", uid=uid))


def knockout(uid: str) -> ResponseReturnValue:
    stored, form = league_for(uid, Role.MANAGE), ManagerForm()
    if form.undo.data:
        organising.call_off_knockout(stored)
    elif len(stored.league.seeds) != form.size.data:
        organising.start_knockout(stored, form.size.data)
    return commit_and_go(url_for(".tables", uid=uid, round=stored.progress.current))


def finish(uid: str) -> ResponseReturnValue:
    stored = league_for(uid, Role.MANAGE)
    (organising.reopen if ManagerForm().undo.data else organising.finish)(stored)
    return commit_and_go(url_for(".page", uid=uid))


def remove(uid: str) -> ResponseReturnValue:
    stored = league_for(uid, Role.MANAGE)
    organising.remove(stored)
    return commit_and_go(url_for("home.page"), f"Removed {stored.league.name}. Its games are kept.")
