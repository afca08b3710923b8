"""What static/js/reckoner.js needs to keep the totals while the server is out of reach."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

import msgspec
from msgspec.structs import replace

from referee.rules.entries import Misdeal
from referee.rules.kinds import KINDS
from referee.rules.options import Rules
from referee.rules.reckoner import Reckoner, at_the_top
from referee.rules.replay import Replay, step
from referee.rules.state import State
from referee.store import changes
from referee.store.games import StoredGame
from referee.web.assets import build
from referee.web.live import stamp
from referee.web.short_names import on_first_names
from referee.web.table.seating import Seating

UNDOS_AHEAD = 3  # each costs every table page a query and a replay


@lru_cache(maxsize=256)
def _table_name(seating: Seating) -> str:
    """The same for as long as one reckoner holds."""
    return stamp(build(), seating)


def score(game: StoredGame, foreseen: Replay | None = None) -> str:
    """Where the page's game stands, and where Undo and Redo would leave it."""
    if foreseen:
        return msgspec.json.encode(_score(foreseen, [game.played])).decode()
    undos, redone = islice(changes.if_undone(game), UNDOS_AHEAD), changes.if_redone(game)
    return msgspec.json.encode(
        _score(game.played, undos) | ({"redo": _score(redone)} if redone else {})
    ).decode()


def _score(played: Replay, undos: Iterable[Replay] = ()) -> dict[str, object]:
    now, then = played.now, played.state
    # A line that waits for the hand in play is more than one reckoner can follow.
    same = (now.rules, now.seated, now.timed) == (then.rules, then.seated, then.timed)
    score = {
        "table": _table_name(Seating.of(on_first_names(now))) if same else "",
        "totals": now.totals,
        "dealer": now.dealer,
        "scored": now.scored,
        "winners": now.winners,
        "sets": now.sets,
        "drawn": now.drawn,
        "closes_at": now.closes_at,
        "contenders": now.contenders,
    }
    undos = iter(undos)
    return score | ({"undo": _score(undone, undos)} if (undone := next(undos, None)) else {})


@lru_cache(maxsize=32)
def _worked_out(rules: Rules, players: int) -> Reckoner:
    seated = tuple(range(players))
    state = State(rules, dict.fromkeys(seated, ""), seated, (0,) * rules.side_count(players), 0)
    reckoner = KINDS[rules.kind].reckoner(state)
    misdeal = [step(replace(state, dealer=seat), Misdeal()).after.dealer for seat in seated]
    return replace(reckoner, dealers=reckoner.dealers | {"misdeal": misdeal}, at_the_top=at_the_top(state))


def reckoner_for(state: State[Rules]) -> bytes:
    """As JSON, with the words for what it finds. `state` is on first names."""
    words = {
        "deal": state.rules.deal_word.capitalize(),
        "deals": [f"{state.name(seat)} deals" for seat in state.seats],
        "wins": [f"{state.label(side)} {state.verb([side], 'win')}" for side in state.sides],
        "draw": replace(state, drawn=tuple(state.sides)).headline,
    }
    tables = msgspec.structs.asdict(_worked_out(state.rules, len(state.seated)))
    return msgspec.json.encode(tables | {"table": _table_name(Seating.of(state)), "words": words})
