"""What the history pages read. A backup needs none of it: `recount` makes it from the logs."""

import datetime

from sqlalchemy import BigInteger, ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from referee.store.db import Base


class ResultRow(Base):
    """A game that counts: finished, and not deleted."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "group_id", "date", "game_id", "kind", "variant"),
        Index(None, "group_id", "variant", "date"),
    )

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    date: Mapped[datetime.date]
    kind: Mapped[str]
    variant: Mapped[str]
    stake_unit: Mapped[str | None]  # none if nothing was at stake
    hands: Mapped[int]
    comeback: Mapped[int]  # the furthest that a winner was behind
    hole: Mapped[int]  # how far below zero the lowest total went


class SeatRow(Base):
    """One player's part in a game that counts. Kept in key order, so a player's games are one scan."""

    __tablename__ = "seats"
    __table_args__ = ({"sqlite_with_rowid": False},)

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)  # after merges
    mark: Mapped[int] = mapped_column(BigInteger, primary_key=True)  # see store/result_keys.py
    played_as: Mapped[int] = mapped_column(primary_key=True)  # the player id in the log
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    kind: Mapped[str]
    variant: Mapped[str]
    credited: Mapped[bool]  # false for a stand-in, who has bids but no result
    total: Mapped[int | None]
    cents: Mapped[int] = mapped_column(BigInteger)  # hundredths of the stake's unit, up or down
    bids: Mapped[int]
    made: Mapped[int]
    tally: Mapped[str] = mapped_column(Text)  # as JSON; see Replay.tallies
