"""A disk that refuses writes, or spoils a game."""

from contextlib import contextmanager

from sqlalchemy import event, text

from referee.store.db import db
from tests.support.stored import rows

READ_ONLY = {"sqlite": "PRAGMA query_only=ON", "postgresql": "SET default_transaction_read_only=on"}


@contextmanager
def disk(app, trouble):
    with app.app_context():
        engine = db.engine

    def impair(connection, _record):
        connection.execute(trouble[engine.name])
        connection.commit()

    event.listen(engine, "connect", impair)
    engine.dispose()
    yield
    event.remove(engine, "connect", impair)
    engine.dispose()


def spoil(site, slug, change="""record = replace(record, '"bid":3', '"bid":2')"""):
    """By default the record still reads, and still plays."""
    before = rows(site.app)
    with site.store():
        db.session.execute(text(f"UPDATE games SET {change} WHERE slug = '{slug}'".replace(":", r"\:")))
    assert rows(site.app) != before
