import datetime
import shutil
import uuid
from contextlib import nullcontext

import pytest
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import expect

from referee.backups import thinning
from referee.settings import FILE
from referee.store.db import db
from referee.store.models import Role
from referee.web.app import create_app
from tests.support.browser import chromium, new_phone, serving
from tests.support.postgres import cluster
from tests.support.servers import close, forget_settings
from tests.support.site import Site

expect.set_options(timeout=15_000)


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run the tests that store anything on a scratch PostgreSQL"
    )


def pytest_collection_modifyitems(config, items):
    postgres = config.getoption("postgres")

    def wanted(item):
        if postgres:
            return "data" in item.fixturenames and not item.get_closest_marker("sqlite")
        return not item.get_closest_marker("postgres")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


@pytest.fixture(scope="session", autouse=True)
def _no_real_settings():
    with pytest.MonkeyPatch.context() as patch:
        forget_settings(patch)
        patch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # so that no server under test keeps this computer awake
        yield


@pytest.fixture(autouse=True)
def _no_real_data(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def postgres(request):
    """A scratch cluster with --postgres, and otherwise None."""
    with cluster() if request.config.getoption("postgres") else nullcontext() as running:
        yield running


@pytest.fixture(scope="session")
def blank(tmp_path_factory, postgres):
    """A data folder, migrated once, that every test starts from."""
    folder = tmp_path_factory.mktemp("blank")
    if postgres:
        postgres.create("blank", folder)
    close(create_app(folder))
    (folder / FILE).unlink(missing_ok=True)  # or a copy of the folder would write to the template
    return folder


@pytest.fixture
def data(blank, tmp_path, postgres):
    """This test's data folder, which commands also use by default."""
    folder = shutil.copytree(blank, tmp_path / "data", dirs_exist_ok=True)
    name = f"test_{uuid.uuid4().hex}"
    if postgres:
        postgres.create(name, folder, template="blank")
    yield folder
    if postgres:
        postgres.drop(name)


@pytest.fixture
def app(data, tmp_path_factory):
    app = create_app(data, TESTING=True, JOB_SECONDS=60)
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(tmp_path_factory.getbasetemp()))
    yield app
    close(app)


@pytest.fixture
def site(app):
    return Site(app)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(app):
    with serving(app) as url:
        yield url


@pytest.fixture
def open_phone(browser, server, site):
    """Opens a page at `path` on a new phone that holds a link; with role None, a stranger's."""
    pages = []

    def open_phone(path="/", role=Role.SCORE, **options):
        page = new_phone(browser, server, **options)
        pages.append(page)
        if role:
            page.goto(site.link(role))
        page.goto(path)
        return page

    yield open_phone
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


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
