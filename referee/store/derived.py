"""Writing the rows that the history pages read, in the transaction that writes the game."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam, delete, insert, select

from referee.rules.replay import Replay
from referee.rules.stakes import balances, for_stakes
from referee.store import result_keys
from referee.store.db import db
from referee.store.models import GameRow, Group, Player, ResultRow, SeatRow
from referee.store.variants import variant_of

_BATCH = 500
# Built once, since the winning hand's save waits for them.
_MERGED = select(Player.id, Player.merged_into).where(
    Player.group_id == bindparam("group"), Player.merged_into.is_not(None)
)
_ADD_RESULT, _ADD_SEAT = insert(ResultRow), insert(SeatRow)
_FORGET = [delete(table).where(table.game_id.in_(bindparam("games"))) for table in (SeatRow, ResultRow)]


class Counted(NamedTuple):
    game_id: int
    date: datetime.date
    played: Replay


def add(group: Group, games: Iterable[Counted]) -> None:
    """For finished games that have no rows yet."""
    kept = {player: into for player, into in db.session.execute(_MERGED, {"group": group.id}) if into}
    connection, waiting = db.session.connection(), iter(games)
    while batch := list(islice(waiting, _BATCH)):
        results = [_result(group, game) for game in batch]
        seats = [row for pair in zip(batch, results, strict=True) for row in _seats(*pair, kept)]
        connection.execute(_ADD_RESULT, results)
        connection.execute(_ADD_SEAT, seats)


def refresh(group: Group, row: GameRow, played: Replay) -> None:
    """After a change to a game that is finished, or was."""
    forget([row.id])
    if row.status == "finished" and not row.deleted:
        add(group, [Counted(row.id, row.date, played)])


def forget(game_ids: Sequence[int]) -> None:
    for statement in _FORGET:
        db.session.connection().execute(statement, {"games": list(game_ids)})


def totals_so_far(played: Replay) -> list[tuple[int, ...]]:
    """The totals at the start and after each entry; none for a game known only by its result."""
    return (
        [played.opening.totals, *(each.after.totals for each in played.outcomes)] if played.outcomes else []
    )


def comeback(played: Replay) -> int:
    """The furthest that a winner was behind."""
    totals = totals_so_far(played)
    return max([0, *(max(then) - then[side] for then in totals for side in played.state.winners)])


def _result(group: Group, game: Counted) -> dict[str, Any]:
    state, totals = game.played.state, totals_so_far(game.played)
    return {
        "game_id": game.game_id,
        "group_id": group.id,
        "date": game.date,
        "kind": state.rules.kind,
        "variant": variant_of(state.rules).key,
        "stake_unit": state.rules.stake_unit if for_stakes(game.played) else None,
        "hands": state.scored,
        "comeback": comeback(game.played),
        "hole": max([0, *(-min(then) for then in totals)]),
    }


def _seats(game: Counted, result: Mapping[str, Any], kept: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    played, state = game.played, game.played.state
    sides = {player: state.side_of(seat) for seat, player in enumerate(played.credited())}
    owed = balances(played) if result["stake_unit"] else {}
    by_player = played.tallies()
    for player in sides.keys() | by_player.keys():
        side, tally = sides.get(player), by_player.get(player, Counter())
        yield {
            "player_id": kept.get(player, player),
            "mark": result_keys.make(
                game.date, game.game_id, side or 0, side in state.winners, side in state.drawn
            ),
            "played_as": player,
            "game_id": game.game_id,
            "kind": result["kind"],
            "variant": result["variant"],
            "credited": side is not None,
            "total": state.totals[side] if side is not None and played.totals_known else None,
            "cents": int(owed.get(player, 0) * 100),
            "bids": tally["bids"],
            "made": tally["made"],
            "tally": msgspec.json.encode(tally).decode(),
        }
