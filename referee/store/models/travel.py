"""What a group knows of its other copies. None of it is in a backup: a restored group starts afresh."""

import datetime

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from referee.store.db import Base


class ThisCopy(Base):
    __tablename__ = "this_copy"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), primary_key=True)
    uid: Mapped[str]  # what other copies know it by
    serial: Mapped[int]  # the last given to a change, so that another copy can ask for those after it
    extras_serial: Mapped[int]  # of the last change to anything but a game
    extras_digest: Mapped[str]
    lineages: Mapped[str] = mapped_column(Text)  # of seasons, saved rules and own rulings, as JSON


class OtherCopy(Base):
    __tablename__ = "other_copies"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    at: Mapped[datetime.datetime]  # when it was last heard from
    heard: Mapped[int]  # all its changes up to this serial are here
    told: Mapped[int]  # and it has said that it has all of ours up to this


class WaitingGame(Base):
    """Another copy's account of a game, which cannot land until somebody answers."""

    __tablename__ = "waiting_games"

    key: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), index=True)
    uid: Mapped[str]  # the game's
    sender: Mapped[str]  # the copy's uid
    sender_name: Mapped[str]
    at: Mapped[datetime.datetime]
    why: Mapped[str] = mapped_column(Text)
    sent: Mapped[str] = mapped_column(Text)  # a `SentGame`, as JSON
    players: Mapped[str] = mapped_column(Text)  # the id here of each name in it, as JSON


UNTOLD = 0  # a serial that no copy asks for: the game is only kept from coming back by a link


class TakenOut(Base):
    """A game that had travelled when its import was undone, so that the other copies delete it too."""

    __tablename__ = "taken_out"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id"), primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    lineage: Mapped[str] = mapped_column(Text)
    serial: Mapped[int | None]
