"""Imports that can be undone, and the uploads on their way to becoming one."""

import datetime

from sqlalchemy import ForeignKey, LargeBinary, Text
from sqlalchemy.orm import Mapped, mapped_column

from referee.store.db import Base


class Upload(Base):
    """Files waiting at their preview. Dropped after a day, and no part of a backup."""

    __tablename__ = "uploads"

    key: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    at: Mapped[datetime.datetime]
    sources: Mapped[bytes] = mapped_column(LargeBinary)
    choices: Mapped[str] = mapped_column(Text, default="{}")  # the answers given so far, as JSON


class Import(Base):
    """No part of a group's backup, so a restore ends the chance to undo it."""

    __tablename__ = "imports"

    key: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    at: Mapped[datetime.datetime]
    name: Mapped[str]
    planned: Mapped[int]
    waiting: Mapped[int]  # games not yet added
    extras: Mapped[str] = mapped_column(Text, server_default="{}")  # what else it added, as JSON


class ImportBatch(Base):
    """A share of an import, small enough to add without holding up a table's next hand."""

    __tablename__ = "import_batches"

    id: Mapped[int] = mapped_column(primary_key=True)
    import_key: Mapped[str] = mapped_column(ForeignKey("imports.key", ondelete="CASCADE"), index=True)
    uids: Mapped[str] = mapped_column(Text, default="[]")  # of the games it added
    names: Mapped[str] = mapped_column(Text, default="[]")  # of the players it added
