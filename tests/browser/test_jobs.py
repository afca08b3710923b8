import pytest
from playwright.sync_api import expect

from tests.support.sample_jobs import add_sample_jobs


@pytest.fixture(autouse=True)
def tidied(app):
    return add_sample_jobs(app)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_browser_is_taken_through_a_job_and_handed_a_download(open_phone, scripts):
    page = open_phone("/seat/Dee", java_script_enabled=scripts)
    page.wait_for_url("**/players")
    with page.expect_download() as download:
        page.goto("/file", wait_until="commit")
    assert download.value.path().read_bytes() == b"abc"
    expect(page.get_by_text("abc.txt is ready.")).to_be_visible()
