from playwright.sync_api import expect

from referee.store.models import Role
from tests.support.browser import axe_violations, overflow
from tests.support.stored import MADE, send_hand


def test_a_manager_downloads_and_restores_in_a_browser(site, open_phone, tmp_path):
    slug = site.add_game(MADE)
    watcher, page = open_phone(f"/games/{slug}", Role.WATCH), open_phone("/backups", Role.MANAGE)
    with page.expect_download() as downloading:
        page.get_by_role("link", name="Download a backup").click()
    assert downloading.value.suggested_filename.startswith("Our-table-")
    send_hand(site.phone(), slug)
    watcher.get_by_text("Hand 3").wait_for()
    page.get_by_label("A backup that you downloaded").set_input_files(downloading.value.path())
    page.get_by_role("button", name="Replace with this file").click()
    page.get_by_text("Restored 1 game").wait_for()
    watcher.get_by_text("Hand 2").wait_for()
    assert axe_violations(page) == []
    assert overflow(page)[0] == 0


def test_a_wrong_file_is_refused_in_view(site, open_phone):
    site.add_game(MADE)
    page = open_phone("/backups", Role.MANAGE)
    sheet = {"name": "games.csv", "mimeType": "text/csv", "buffer": b"Winners,Losers\nAnn,Bob\n"}
    page.get_by_label("A backup that you downloaded").set_input_files(sheet)
    page.get_by_role("button", name="Replace with this file").click()
    expect(page.get_by_text("This is a spreadsheet")).to_be_focused()
    error, tabs = (
        page.get_by_text("This is a spreadsheet").bounding_box(),
        page.locator("nav").last.bounding_box(),
    )
    assert 0 < error["y"] < tabs["y"] - error["height"]
