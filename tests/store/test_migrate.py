import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from referee.backups.thinning import kept_in
from referee.store import migrate
from referee.store.data_folder import DATABASE
from referee.store.db import Base, db
from tests.support.servers import referee
from tests.support.stored import furnish, rows

NEXT_RELEASE = """
from alembic import op

revision, down_revision = "9000", "{last}"


def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("games", recreate=recreate) as games:
        games.create_index("ix_games_kind", ["kind"])
    {more}
"""


def test_the_migrations_make_the_tables_of_the_models(app):
    with app.app_context():
        assert compare_metadata(MigrationContext.configure(db.session.connection()), Base.metadata) == []


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Pretend that a new release, with one more migration, has been installed."""

    def release(more=""):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
        script = NEXT_RELEASE.format(last=migrate.REVISIONS[-1], more=more)
        (scripts / "versions" / "9000_next.py").write_text(script)
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(migrate, "REVISIONS", [*migrate.REVISIONS, "9000"])

    return release


def revision(app):
    with app.app_context():
        return migrate.revision_of(db.engine)


def test_an_upgrade_is_backed_up_first_and_a_rebuilt_table_keeps_its_children(site, data, release, tmp_path):
    furnish(site, demo_games=2)
    before = rows(site.app)
    release()
    referee("link", "--host", "127.0.0.1")
    assert revision(site.app) == "9000" and rows(site.app) == before
    [kept] = kept_in(data / "backups")
    assert kept.reason == "before-upgrade"
    assert "3 games" in referee("restore", kept.path, "--data", tmp_path / "other")


def test_an_upgrade_that_fails_changes_nothing(site, release):
    furnish(site, demo_games=2)
    before, was = rows(site.app), revision(site.app)
    release('op.execute("DELETE FROM changes"); raise ZeroDivisionError')
    with pytest.raises(ZeroDivisionError):
        referee("link", "--host", "127.0.0.1")
    assert revision(site.app) == was and rows(site.app) == before


def test_no_upgrade_is_made_without_its_backup(site, data, release):
    was = revision(site.app)
    release()
    (data / "backups").write_text("in the way")
    assert "Cannot write a backup" in referee("link", exits=1)
    assert revision(site.app) == was


def test_data_from_a_newer_release_is_refused_untouched(site, tmp_path):
    site.add_game()
    referee("backup", tmp_path / "all.gz")
    with site.store():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = rows(site.app)
    for command in (["link"], ["backup"], ["restore", tmp_path / "all.gz"]):
        assert "newer release" in referee(*command, exits=1)
    assert rows(site.app) == before


def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / DATABASE
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "another program" in referee("link", "--data", tmp_path, exits=1)
    assert path.read_bytes() == before
