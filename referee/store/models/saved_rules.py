"""The rules that a group has saved under a name."""

from sqlalchemy import ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from referee.store import checksums
from referee.store.db import Base


class SavedRules(Base):
    __tablename__ = "saved_rules"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    rules: Mapped[str] = mapped_column(Text)  # the whole value, as a game keeps it
    checksum: Mapped[int | None] = checksums.covering("name", "rules")
