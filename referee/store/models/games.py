"""Games, and every change made to them."""

import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from referee.store import checksums
from referee.store.checksums import StoredDate, StoredTime
from referee.store.db import Base

Status = Literal["live", "finished", "abandoned"]
# "made" can be undone and "undone" redone; "past" is only history; "receipt" changed nothing;
# "merged" was taken for another phone's deal, and can be separated from it;
# "restored" came from a backup, so what a phone saw before it may never have happened.
UndoState = Literal["made", "undone", "past", "receipt", "merged", "restored"]


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("group_id", "uid"),
        UniqueConstraint("slug", "group_id"),  # a restore's hidden copy of a game has the same one
        Index(None, "group_id", "date"),
        Index(None, "group_id", "status", "changed_at"),
        Index(None, "group_id", "serial", "also_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str]  # its address on this server
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    uid: Mapped[str]  # its id in a game file
    date: Mapped[datetime.date] = mapped_column(StoredDate)  # the game night
    ended_on: Mapped[datetime.date | None] = mapped_column(StoredDate)
    changed_at: Mapped[datetime.datetime] = mapped_column(StoredTime)
    version: Mapped[int]
    deleted: Mapped[bool]
    record: Mapped[str] = mapped_column(Text)  # a `Game`, as JSON
    # For travelling to the group's other copies.
    lineage: Mapped[str] = mapped_column(Text, server_default="")
    serial: Mapped[int | None]  # of its last change; none until it is next packed
    also_at: Mapped[str | None]  # a copy that is known to have it as it is now
    # The rest is derived from the record.
    checksum: Mapped[int | None] = checksums.covering("slug", "uid", "date", "record")
    kind: Mapped[str]
    preset: Mapped[str]
    status: Mapped[Status] = mapped_column(String)


class Change(Base):
    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("game_id", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    key: Mapped[str]  # chosen by the phone, so that a repeat is recognised
    version: Mapped[int]  # of the game, afterwards
    line: Mapped[int | None]  # the id of the one line that it is about
    last_deal: Mapped[int | None]  # from the table: the id of the deal that this phone's next save follows
    at: Mapped[datetime.datetime]
    phone: Mapped[str]
    summary: Mapped[str]
    standing: Mapped[UndoState] = mapped_column(String)
    patch: Mapped[str | None] = mapped_column(Text)
    checksum: Mapped[int | None] = checksums.covering("key", "version", "at", "phone", "summary", "patch")
