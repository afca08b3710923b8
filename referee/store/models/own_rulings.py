"""The rulings that a group has written for itself."""

import datetime

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from referee.store import checksums
from referee.store.db import Base


class OwnRuling(Base):
    __tablename__ = "own_rulings"

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str]  # its address: unlike an id, never reused after a removal
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), index=True)
    kind: Mapped[str]
    topic: Mapped[str | None]  # the id of the ruling that it comes before
    question: Mapped[str] = mapped_column(Text)
    answer: Mapped[str] = mapped_column(Text)
    date: Mapped[datetime.date]  # the game night
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="SET NULL"))
    hand: Mapped[int | None]  # the id of a line of that game
    checksum: Mapped[int | None] = checksums.covering("slug", "kind", "topic", "question", "answer", "date")
