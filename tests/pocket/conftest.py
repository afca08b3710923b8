import os

import pytest
from playwright.sync_api import expect

from tests.support.pocket import PATIENCE, PocketPhone, build, hosting


@pytest.fixture(scope="session")
def build_cache(request):
    """The runtime and libraries are fetched and compiled once for a checkout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "REFEREE_CACHE", os.environ.get("REFEREE_CACHE") or str(request.config.cache.mkdir("pocket"))
        )
        yield


@pytest.fixture(scope="session")
def pocket_site(build_cache, tmp_path_factory):
    return build(tmp_path_factory.mktemp("pocket") / "site")


@pytest.fixture
def host(pocket_site):
    with hosting(pocket_site) as host:
        yield host


@pytest.fixture
def open_pocket(browser, tmp_path_factory):
    """Switches on a new phone, which has not yet been to `url`."""
    phones = []

    def open_pocket(url, **options):
        phones.append(PocketPhone(browser.browser_type, tmp_path_factory.mktemp("profile"), url, **options))
        return phones[-1]

    expect.set_options(timeout=PATIENCE)
    yield open_pocket
    expect.set_options(timeout=15_000)
    for phone in phones:
        phone.remove()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(open_pocket, host):
    """It has the whole app, and the host has stopped."""
    phone = open_pocket(host.url)
    phone.install()
    phone.wait_for_the_rest()
    host.stop()
    return phone
