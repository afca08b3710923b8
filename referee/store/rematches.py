"""Starting a game so that a table has only one next game, whichever phones ask for it.

The games of one table make a run, and the uid of each begins with the run's name.
"""

import hashlib
import re
import secrets

from msgspec.structs import replace
from sqlalchemy import bindparam, select

from referee.rules.game import Game
from referee.rules.replay import replay
from referee.store import changes, games, groups, players
from referee.store.changes import Author
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models import GameRow, Group

_IN_A_RUN = re.compile(r"([0-9a-f]{16}~)[0-9a-f]{12}")
# Built once, since every table page asks.
_LIVE_IN = select(GameRow.id).where(
    (GameRow.group_id == bindparam("group")) & (GameRow.status == "live") & ~GameRow.deleted,
    GameRow.uid.startswith(bindparam("run")),
    (GameRow.id > bindparam("after")) & (GameRow.id != bindparam("but")),
)


def following(game: StoredGame) -> StoredGame | None:
    """The game that this one's table is playing now."""
    return _live_in(game.group, _run_of(game.row.uid), game.row.id)


def also_live(game: StoredGame) -> StoredGame | None:
    """Another game that this one's table has going, as when an Undo reopens one after its rematch."""
    live = game.row.status == "live"
    return _live_in(game.group, _run_of(game.row.uid), 0, but=game.row.id) if live else None


def start(group: Group, game: Game, follows: StoredGame | str, by: Author) -> StoredGame:
    """`follows` is the game before, or else a form's ticket.

    A next game that is the same, or has begun, is returned as it is. One not begun gives way.
    """
    run, after = (
        (_run_of(follows), 0) if isinstance(follows, str) else (_run_of(follows.row.uid), follows.row.id)
    )
    ahead = _live_in(group, run, after)
    if ahead and ahead.played.game.everyone.isdisjoint(game.players):
        return start(group, game, f"{run}{game.players}", by)  # another table altogether
    if ahead and (set_up_as(ahead, game) or not call_off(ahead, by)):
        return ahead
    played = replay(game, players.names(game.players))
    [added] = games.add(group, [games.NewGame(played, groups.tonight(group), run + secrets.token_hex(6))])
    return StoredGame(db.session.get_one(GameRow, added), group)


def set_up_as(stored: StoredGame, game: Game) -> bool:
    return replace(stored.played.game, entries=()) == game


def call_off(game: StoredGame, by: Author) -> bool:
    """Only if nothing is recorded. It can be brought back, should a phone hold unsent hands for it."""
    if game.played.game.entries:
        return False
    changes.change(game, game.played, by._replace(key=secrets.token_hex(12)), "Called off.", deleted=True)
    return True


def _run_of(uid: str) -> str:
    match = _IN_A_RUN.fullmatch(uid)
    return match[1] if match else hashlib.blake2s(uid.encode(), digest_size=8).hexdigest() + "~"


def _live_in(group: Group, run: str, after: int, but: int = 0) -> StoredGame | None:
    ids = db.session.connection().scalars(
        _LIVE_IN, {"group": group.id, "run": run, "after": after, "but": but}
    )
    # Sorted here, since an ORDER BY would tempt the database to walk every game by its id.
    newest_first = (StoredGame(db.session.get_one(GameRow, row), group) for row in sorted(ids, reverse=True))
    return next((game for game in newest_first if not game.damaged), None)
