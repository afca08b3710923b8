"""Noticing damage to a stored row. A wrong byte can leave a record that still reads, with another score.

A row's checksum is written with it, and again whenever the ORM changes a sound row. An UPDATE statement
or a migration that changes a covered column must write it again too, or else clear it: none means unchecked.
"""

import datetime
import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from sqlalchemy import (
    Date,
    DateTime,
    Dialect,
    Integer,
    TypeDecorator,
    Update,
    bindparam,
    event,
    inspect,
    update,
)
from sqlalchemy.orm import MappedColumn, Mapper, mapped_column
from sqlalchemy.orm.attributes import set_committed_value

from referee.store.db import Base, db


def _of(names: tuple[str, ...], value: Callable[[str], object]) -> int:
    return zlib.crc32(" ".join(map(str, map(value, names))).encode()) >> 1


def covering(*names: str) -> MappedColumn[Any]:
    """A model's `checksum` column, declared after those that it covers."""

    def first(context: Any) -> int:
        return _of(names, context.get_current_parameters().get)

    return mapped_column(Integer, default=first, info={"covers": names})


def is_sound(model: Any, row: Any) -> bool:
    """`row` is one of the model's, as an object or as a query's row."""
    return row.checksum is None or bool(row.checksum == _of_row(model, row))


def write(row: Any, **values: object) -> None:
    """Change a stored row at once, at half the cost of a flush. A damaged one stays known as damaged."""
    model: Any = type(row)
    if is_sound(model, row):
        values["checksum"] = _of(_covered(model), lambda name: values.get(name, getattr(row, name)))
    db.session.connection().execute(_update_of(model), values | {"row": row.id})
    for name, value in values.items():
        set_committed_value(row, name, value)


@cache
def _update_of(model: Any) -> Update:
    return update(model).where(model.id == bindparam("row"))


def _covered(model: Any) -> tuple[str, ...]:
    return tuple(model.__table__.c.checksum.info["covers"]) if hasattr(model, "checksum") else ()


def _of_row(model: Any, row: Any) -> int:
    return _of(_covered(model), partial(getattr, row))


@event.listens_for(Base, "before_mapper_configured", propagate=True)
def _remember_old_values(mapper: Mapper[Any], model: Any) -> None:
    for name in _covered(model):
        mapper.get_property(name).active_history = True  # type: ignore[attr-defined]


@event.listens_for(Base, "before_update", propagate=True)
def _renew(_mapper: object, _connection: object, row: Any) -> None:
    """A damaged row stays known as damaged until all that its checksum covers is written afresh."""
    if names := _covered(type(row)):
        were = {name: old[0] for name in names if (old := inspect(row).attrs[name].history.deleted)}
        was = _of(names, lambda name: were.get(name, getattr(row, name)))
        if row.checksum in (None, was) or len(were) == len(names):
            row.checksum = _of_row(type(row), row)


class _Forgiving(TypeDecorator[Any]):
    """SQLite keeps dates as text. One that does not read must not fail the query for every other row."""

    instead: datetime.date

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Any] | None:
        read = self.impl_instance.result_processor(dialect, coltype)

        def forgiving(value: Any) -> Any:
            try:
                return read(value) if read else value
            except (ValueError, TypeError):
                return self.instead

        return forgiving


class StoredDate(_Forgiving):
    impl, cache_ok, instead = Date, True, datetime.date(1970, 1, 1)


class StoredTime(_Forgiving):
    impl, cache_ok, instead = DateTime, True, datetime.datetime(1970, 1, 1)
