"""The Season tab: standings, grids, ratings, records, nights and stakes."""

from flask import Blueprint, render_template

from referee.rules.kinds import KINDS
from referee.stats import (
    game_filter,
    night_summary,
    partners_and_rivals,
    ratings,
    records,
    settling_up,
    standings,
)
from referee.store import players, result_keys
from referee.store.models import Role
from referee.web import access
from referee.web.season.filters import EVERY_GAME, Filters, Paging, night_of
from referee.web.season.games_behind_a_figure import in_words, read_behind

blueprint = Blueprint("season", __name__, url_prefix="/season")
blueprint.add_app_template_filter(game_filter.as_credited)
blueprint.add_app_template_filter(game_filter.beat)
blueprint.add_app_template_filter(result_keys.night, "night_of")

ROWS = 100
LINES_DRAWN, MOST_LINES = 5, 8


@blueprint.get("")
def page() -> str:
    view = Filters()
    sort, partnerships = view.asked.sort.data, view.asked.by.data == "partnership"
    league = view.scope.by_points
    if sort not in standings.SORTS or (sort == "points" and not view.variant):
        sort = "points" if league else "share"
    lines = standings.by_player(view.scope)
    latest = max((line.marks[-1] for line in lines), default=None)
    partnered = partnerships or standings.any_partners(lines)
    # A phone has room for one of these two columns.
    last = "bids" if sort != "points" and not partnerships and any(line.bids for line in lines) else ""
    last = "points" if sort == "points" or (league and sort != "bids") else last
    if partnerships:
        lines = standings.by_partnership(lines, standings.side_totals(view.scope) if last else {})
    lines = [line for line in lines if all(map(view.scope.shows, line.players))]
    minimum = view.asked.least.count or standings.minimum_for(line.played for line in lines)
    paging = Paging(view.asked, len(lines), ROWS)
    return render_template(
        "season/standings.html",
        view=view,
        places=standings.ranked(view.scope, lines, sort, minimum)[paging.slice],
        partnerships=partnerships,
        partnered=partnered,
        sort=sort,
        last=last,
        minimum=minimum if sort in standings.NEED_MINIMUM else 1,
        least=view.asked.least.count,
        paging=paging,
        latest=latest and result_keys.night(latest),
        staked=settling_up.any_stakes(view.nights),
    )


@blueprint.get("/grids")
def grids() -> str:
    view = Filters()
    lines = [line for line in standings.by_player(view.scope) if view.scope.shows(line.players[0])]
    histories = [partners_and_rivals.PlayersGames(line) for line in partners_and_rivals.regulars(lines)]
    return render_template(
        "season/grids.html",
        view=view,
        partners=partners_and_rivals.grid(histories, partners_and_rivals.PlayersGames.beside),
        rivals=partners_and_rivals.grid(histories, partners_and_rivals.PlayersGames.against),
        left_out=len(lines) - len(histories),
    )


@blueprint.get("/ratings")
def rating() -> str:
    """Other pages fetch the chart from here, so that they need not wait for it."""
    view = Filters()
    lines = standings.by_player(view.scope)
    found = [r for r in ratings.ratings(lines) if view.scope.shows(r.player)]
    ends = sorted(line.marks[end] for line in lines for end in (0, -1))
    asked = view.asked.line.data or ()
    regulars = {
        line.players[0] for line in partners_and_rivals.regulars((r.line for r in found), LINES_DRAWN)
    }
    drawn = [r for r in found if str(r.player.id) in asked][:MOST_LINES]
    drawn = drawn or [r for r in found if r.player in regulars]
    ranked, unproven = ratings.settled(found)
    paging = Paging(view.asked, len(found), ROWS)
    return render_template(
        "season/ratings.html",
        view=view,
        rows=[*enumerate(ranked, 1), *((None, r) for r in unproven)][paging.slice],
        drawn=drawn,
        chart=ratings.chart(drawn) if drawn else None,
        paging=paging,
        span=[result_keys.night(mark) for mark in ends[:1] + ends[-1:]],
        start=ratings.START,
        most_lines=MOST_LINES,
    )


@blueprint.get("/records")
def record() -> str:
    view = Filters()
    lines = [line for line in standings.by_player(view.scope) if view.scope.shows(line.players[0])]
    return render_template(
        "season/records.html",
        view=view,
        feats=records.feats(view.scope),
        streaks={won: records.longest_streaks(lines, won) for won in (True, False)},
    )


@blueprint.get("/games")
def games() -> str:
    view = Filters(mixed=True)
    everyone = {player.id: player for player in players.every(view.group)}
    behind = read_behind(everyone)
    count = game_filter.count_games(view.scope, behind)
    paging = Paging(view.asked, count, game_filter.PAGE)
    return render_template(
        "season/games.html",
        view=view,
        count=count,
        games=game_filter.page_of_games(view.scope, behind, paging.page),
        behind=behind,
        which=in_words(behind),
        players=[player for player in everyone.values() if not player.merged_into],
        paging=paging,
    )


@blueprint.get("/night/<date>")
def night(date: str) -> str:
    group = access.group_for(Role.WATCH)
    day = night_of(date)
    return render_template("season/night.html", night=night_summary.night(group, day), date=day, kinds=KINDS)


@blueprint.get("/stakes")
def owed() -> str:
    view = Filters(mixed=True, unless_asked=EVERY_GAME)
    accounts = settling_up.accounts(view.nights if view.choice == EVERY_GAME else view.scope)
    return render_template("season/stakes.html", view=view, accounts=accounts)
