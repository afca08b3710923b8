"""The stretches of the calendar that a group has named."""

import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from referee.store import checksums
from referee.store.db import Base


class Season(Base):
    __tablename__ = "seasons"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    first: Mapped[datetime.date]
    last: Mapped[datetime.date | None]  # none while it runs on
    checksum: Mapped[int | None] = checksums.covering("name", "first", "last")
