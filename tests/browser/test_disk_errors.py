from playwright.sync_api import expect

from tests.support.disks import READ_ONLY, disk


def test_the_phone_shows_the_cause_and_keeps_the_hand(site, open_phone):
    slug = site.add_game()
    page = open_phone(f"/games/{slug}")
    with disk(site.app, READ_ONLY):
        page.get_by_role("button", name="Ann bids 3").press("Enter")
        page.locator("#save").press("Enter")
        expect(page.locator("#outbox")).to_contain_text(
            "1 unsent, kept on this phone. The server's disk is read-only."
        )
    expect(page.locator("#outbox")).to_be_hidden()
    assert site.played(slug).state.totals == (4, 0)
