"""Groups that nobody sees: one that a restore is building, and the one that it replaced."""

import datetime
from collections.abc import Iterable

from sqlalchemy import delete, select, update

from referee.store.db import Base, db, now
from referee.store.jobs import Job, short_write, write_in_batches
from referee.store.models.games import GameRow
from referee.store.models.groups import Group

_HELD_FOR = datetime.timedelta(days=1)  # after which its restore must have been killed
_FEW = 100  # games, which go in a moment


def let_go(group_ids: Iterable[int]) -> None:
    """Quick, since a table's request may be what stops a restore. A big group is left for `sweep`."""
    for group_id in group_ids:
        with short_write():
            hidden = update(Group).where(Group.id == group_id, Group.number.is_(None))
            if db.session.scalar(hidden.values(held_since=None).returning(Group.id)):
                games = select(GameRow.id).where(GameRow.group_id == group_id)
                if not db.session.scalar(games.offset(_FEW).limit(1)):
                    _remove(group_id)


def sweep() -> Job[None]:
    hidden = Group.number.is_(None)
    with short_write():
        db.session.execute(
            update(Group).where(hidden, Group.held_since < now() - _HELD_FOR).values(held_since=None)
        )
        unwanted = db.session.scalars(select(Group.id).where(hidden, Group.held_since.is_(None))).all()
    for group_id in unwanted:
        games = db.session.scalars(select(GameRow.id).where(GameRow.group_id == group_id)).all()

        def remove(ids: list[int], group_id: int = group_id) -> None:
            # Another process may have swept it, and SQLite given its ids to new rows.
            still = select(Group.id).where(Group.id == group_id, hidden, Group.held_since.is_(None))
            db.session.execute(
                delete(GameRow).where(GameRow.id.in_(ids), GameRow.group_id + 0 == still.scalar_subquery())
            )

        yield from write_in_batches("Clearing away replaced games", games, remove, len(games))
        with short_write():
            if db.session.scalar(
                select(Group.id).where(Group.id == group_id, hidden, Group.held_since.is_(None))
            ):
                _remove(group_id)


def _remove(group_id: int) -> None:
    """With every row that belongs to it, in whatever table."""
    connection = db.session.connection()
    # First, since what hangs from a game also points at players.
    connection.execute(delete(GameRow).where(GameRow.group_id == group_id))
    for table in reversed(Base.metadata.sorted_tables):
        if "group_id" in table.columns:
            connection.execute(delete(table).where(table.c.group_id == group_id))
    db.session.execute(delete(Group).where(Group.id == group_id))
