import datetime

import pytest

from referee.store import groups, jobs
from tests.support.travel import Copy, pocket_app


@pytest.fixture(autouse=True)
def _no_gaps(monkeypatch):
    monkeypatch.setattr(jobs, "GAP_SECONDS", 0)


@pytest.fixture
def home(app):
    return Copy(app)


@pytest.fixture
def cabin(blank, tmp_path):
    with pocket_app(blank, tmp_path / "cabin", "the cabin phone") as phone:
        yield phone


@pytest.fixture
def other(blank, tmp_path):
    with pocket_app(blank, tmp_path / "other", "the other phone") as phone:
        yield phone


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(days):
        later = groups.now() + datetime.timedelta(days)
        monkeypatch.setattr(groups, "now", lambda: later)

    return days_pass
