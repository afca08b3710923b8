"""Starting a game: from empty seats, or from the one just finished."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import HiddenField
from wtforms.form import BaseForm

from referee import limits
from referee.house_rules.questions import presets_for
from referee.refusal import Refusal
from referee.rules.game import Game
from referee.rules.kinds import AnyRules
from referee.rules.options import Rules
from referee.rules.presets import Preset
from referee.rules.state import State
from referee.store import groups, players, rematches, saved_rules
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.groups import Group, Role
from referee.web import access
from referee.web.forms import author, filled, refusals_on, status_of
from referee.web.live import keep_game_live
from referee.web.new_game.forms import regulars, seat_fields, total_field, typed_names
from referee.web.page_rules import read_rules, write_rules
from referee.web.table.forms import one_of

blueprint = Blueprint("new_game", __name__)
blueprint.add_app_template_global(rematches.following, "next_game")

PASSED_ON = "left"  # in place of the dealer's seat: whoever now sits on the last dealer's left


class Reseating(NamedTuple):
    state: State[Rules]  # the new seats, and who deals first
    movers: tuple[str, str]


@blueprint.route("/games/new", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    sent = request.form or request.args
    last = _game_before(sent["after"]) if sent.get("after") else None
    group = last.group if last else access.group_for(Role.SCORE)
    kept = {
        name: text
        for name, text in sent.items()
        if text and name.startswith(("seat-", "start-", "rules", "dealer", "after"))
    }
    if "choose" in request.form:
        return redirect(f"{url_for('house_rules.choose')}?{urlencode(kept)}", 303)
    if "instead" in request.form:
        return redirect(f"{url_for('.page')}?{urlencode(kept | {'rules': sent['instead']})}", 303)
    rules = read_rules(sent["rules"]) if sent.get("rules") else groups.last_rules(group)
    # Names typed before a game for fewer was chosen stay in view.
    typed = [seat + 1 for seat in range(limits.MOST_PLAYERS) if sent.get(f"seat-{seat}")]
    seats = range(max(*rules.players, *typed, 0))
    sides = rules.side_count(len(seats))
    fields = seat_fields(len(seats)) | {
        f"start-{side}": total_field(f"Seat {side + 1}'s side") for side in range(sides)
    }
    dealers = [(seat, seat) for seat in (*seats, *([PASSED_ON] if last else []))]
    form = filled(fields | {"dealer": one_of("Dealer", dealers), "timezone": HiddenField()}, sent=sent)
    ticket, under_way = sent.get("ticket") or secrets.token_hex(8), None
    if request.method == "POST" and form.validate():
        with refusals_on(form):
            game = _set_up(group, form, rules, seats, last)
            if not group.timezone:
                with suppress(Refusal):
                    groups.set_timezone(group, form["timezone"].data or "")
            follows = ticket if last is None or "as_well" in sent else last
            started = rematches.start(group, game, follows, author())
            if rematches.set_up_as(started, game):
                groups.remember_rules(group, None)
                return _go_to(started)
            under_way, ticket = started, secrets.token_hex(8)
            raise Refusal("The next game is already being played. Go to it, or start this one as well.")
    page = render_template(
        "new_game/page.html",
        form=form,
        rules=rules,
        name=saved_rules.name_of(group, rules),
        seats=seats,
        sides=sides,
        regulars=regulars(group),
        ticket=ticket,
        last=last,
        under_way=under_way,
        others=_games_that_fit(rules, len(typed)) if form.errors else [],
        PASSED_ON=PASSED_ON,
    )
    return page, status_of(form)


def _game_before(slug: str) -> StoredGame:
    last = access.game_for(slug, Role.SCORE)
    access.switch_to(last.group)
    return last


def _games_that_fit(rules: AnyRules, players: int) -> list[Preset]:
    """To offer when these rules are for another number of players."""
    fitting = [] if players in rules.players else presets_for(players)
    return [preset for preset in fitting if preset.rules.kind == rules.kind][:2]


def _set_up(group: Group, form: BaseForm, rules: AnyRules, seats: range, last: StoredGame | None) -> Game:
    taken = [seat for seat in seats if (form[f"seat-{seat}"].data or "").strip()]
    if rules.side_count(len(seats)) < len(seats) or not taken:
        # Closing up a gap would change who partners whom.
        taken = list(range(max(taken, default=0) + 1))
    names = typed_names(group, form, taken)
    rules.check_players(len(names))
    ids = tuple(players.ids_for(group, names))
    if last and form["dealer"].data == PASSED_ON:
        dealer = _dealer_after(last.played.next_table, _as_spelt(ids))
    else:
        chosen = int(form["dealer"].data or taken[-1])
        dealer = taken.index(chosen) if chosen in taken else len(taken) - 1
    sides = taken[: rules.side_count(len(taken))]
    for seat in seats:
        if seat not in sides and f"start-{seat}" in form and form[f"start-{seat}"].data:
            raise Refusal("Nobody has this seat. Give it a name, or clear its total.", field=f"start-{seat}")
    start = tuple(form[f"start-{seat}"].data or 0 for seat in sides)
    return Game(rules=rules, players=ids, first_dealer=dealer, start=start if any(start) else ())


def _as_spelt(ids: Sequence[int]) -> list[str]:
    """The players' names, whatever was typed for them."""
    names = players.names(ids)
    return [names[player] for player in ids]


def _dealer_after(ended: State[Rules], names: Sequence[str]) -> int:
    """The seat left of whoever dealt last, wherever they sit now; if they have gone, left of their chair."""
    chair = ended.left_of(ended.dealer, -1)
    dealt = ended.name(chair)
    return ((names.index(dealt) if dealt in names else min(chair, len(names) - 1)) + 1) % len(names)


def _go_to(game: StoredGame) -> ResponseReturnValue:
    db.session.commit()
    return redirect(url_for("table.page", slug=game.row.slug), 303)


@blueprint.route("/games/<slug>/rematch", methods=["GET", "POST"])
def rematch(slug: str) -> ResponseReturnValue:
    last = _game_before(slug)
    if request.method == "POST":
        return _call_off(last) if "call_off" in request.form else _play_again(last)
    keep_game_live(last)
    state = last.played.next_table
    names = [state.name(seat) for seat in state.seats]
    seats = {f"seat-{seat}": name for seat, name in enumerate(names)}
    return render_template(
        "new_game/rematch.html",
        game=last,
        names=names,
        swaps=list(_other_partners(state)),
        bench=[name for name in regulars(last.group) if name not in names][:6],
        seats=seats | {"rules": write_rules(state.rules), "after": slug, "dealer": PASSED_ON},
    )


def _play_again(last: StoredGame) -> ResponseReturnValue:
    state, swap = last.played.next_table, request.form.get("swap")
    if swap is None and (ahead := rematches.following(last)):
        return _go_to(ahead)
    # From the page, which may be showing a last hand that is still on its way.
    due = request.form.get("dealer", state.dealer, type=int)
    state.check_seats(due)
    names = swap.splitlines() if swap else [state.name(seat) for seat in state.seats]
    state.rules.check_players(len(names))
    ids = tuple(players.ids_for(last.group, names))
    dealer = _dealer_after(replace(state, dealer=due), names)
    game = Game(rules=last.played.game.latest_rules, players=ids, first_dealer=dealer)
    started = rematches.start(last.group, game, last, author())
    if not rematches.set_up_as(started, game):
        flash("The next game was already being played, so nobody has been moved. This is it.")
    return _go_to(started)


def _call_off(last: StoredGame) -> ResponseReturnValue:
    ahead = rematches.following(last)
    if ahead and ahead.row.slug == request.form["call_off"] and not rematches.call_off(ahead, author()):
        flash("The next game is already being played, so it was not called off.")
    access.remember("game", last.row.slug)
    return _go_to(last)


def _other_partners(state: State[Rules]) -> Iterator[Reseating]:
    """Each different set of partnerships that two players changing seats can make."""

    def partnerships(seated: Sequence[int]) -> frozenset[frozenset[int]]:
        return frozenset(frozenset(seated[seat] for seat in state.seats_of(side)) for side in state.sides)

    seen = {partnerships(state.seated)}
    for one, other in reversed(list(combinations(state.seats, 2))):
        seated = list(state.seated)
        seated[one], seated[other] = seated[other], seated[one]
        if partnerships(seated) not in seen:
            seen.add(partnerships(seated))
            dealer = _dealer_after(state, [state.names[player] for player in seated])
            moved = replace(state, seated=tuple(seated), dealer=dealer)
            yield Reseating(moved, (state.name(one), state.name(other)))
