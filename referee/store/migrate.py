"""Bringing a database up to this release with Alembic."""

import threading
from pathlib import Path

from sqlalchemy import Engine, inspect, text

from referee.refusal import Refusal

SCRIPTS = Path(__file__).with_name("migrations")
# Read from the file names, so that an up-to-date database never pays for importing Alembic.
REVISIONS = sorted(path.name.partition("_")[0] for path in SCRIPTS.glob("versions/[0-9]*.py"))
_ALEMBIC = threading.Lock()  # it keeps the migration in hand in a global


def revision_of(engine: Engine) -> str | None:
    """None for an empty database. Refuses one that this release cannot read."""
    with engine.connect() as connection:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise Refusal("This database belongs to another program and has not been touched.")
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise Refusal("This data is from a newer release and has not been touched. Upgrade Pitch Referee.")
    return revision


def upgrade(engine: Engine, revision: str = "head") -> None:
    """In one transaction, so that a failure leaves the database as it was."""
    from alembic import command
    from alembic.config import Config

    with _ALEMBIC, engine.connect().execution_options(writing=True) as connection:
        if engine.dialect.name == "sqlite":
            # With foreign keys on, rebuilding a table would delete its children.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        with connection.begin():
            command.upgrade(config, revision)
    engine.dispose()
