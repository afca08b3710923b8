"""The database connection, and the write lock that makes a save land whole or not at all."""

import datetime
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, MetaData, create_engine, event
from sqlalchemy.orm import DeclarativeBase

WAIT_SECONDS = 30


class Base(DeclarativeBase):
    # Named constraints, so that a migration can alter them on SQLite.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def now() -> datetime.datetime:
    """Times are stored in UTC, without a zone."""
    return datetime.datetime.now(datetime.UTC).replace(tzinfo=None)


def begin_write() -> None:
    """Start afresh holding the write lock, so that what is read stays true until the commit."""
    db.session.rollback()
    db.session.connection(execution_options={"writing": True})


@contextmanager
def writing() -> Iterator[None]:
    begin_write()
    try:
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise


@contextmanager
def sqlite_file(path: Path) -> Iterator[Engine]:
    """A database other than the app's own, such as a backup."""
    engine = create_engine(URL.create("sqlite", database=str(path)))
    prepare(engine)
    try:
        yield engine
    finally:
        engine.dispose()


def outside_transaction(engine: Engine, sql: str, *values: str) -> None:
    """For what SQLite will not do inside one."""
    with closing(engine.raw_connection()) as connection:
        connection.cursor().execute(sql, values)


def prepare(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _sqlite_connect)
        event.listen(engine, "begin", _sqlite_begin)
    else:
        event.listen(engine, "begin", _postgres_begin)


def _sqlite_connect(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions start too late to protect a read-then-write.
    connection.isolation_level = None
    # A wrong byte is then a fault of its own row, not of the whole query.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    # Without fullfsync, macOS leaves a confirmed write in the drive's cache.
    for pragma in (
        f"busy_timeout={WAIT_SECONDS * 1000}",
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "cache_size=-500",  # kB for each connection; the system has the file cached for them all
    ):
        connection.execute(f"PRAGMA {pragma}")


def _sqlite_begin(connection: Connection) -> None:
    connection.connection.cursor().execute(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN"
    )


def _postgres_begin(connection: Connection) -> None:
    if connection.get_execution_options().get("writing"):
        # A reader keeps one view, as on SQLite; a writer must see what landed while it waited.
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
            f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'; SELECT pg_advisory_xact_lock(21)"
        )
