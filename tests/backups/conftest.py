import datetime

import pytest

from referee.backups import thinning
from referee.store.db import db


@pytest.fixture
def archive(app):
    return app.config["ARCHIVE"]


@pytest.fixture
def keep_up(site, monkeypatch):
    """The server's hourly round, at a time in UTC. Returns the times of the backups that are left."""

    def keep_up(folders, at):
        with monkeypatch.context() as patch, site.app.app_context():
            patch.setattr(thinning, "now", lambda: datetime.datetime.fromisoformat(at))
            folders.keep_up(db.engine)
        return [f"{kept.at:%m-%d %H}" for kept in thinning.kept_in(folders.folder)]

    return keep_up
