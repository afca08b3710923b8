"""Two phones, dropped requests and dropped replies."""

import pytest
from playwright.sync_api import expect

from referee.store import players
from referee.store.models import Role
from referee.web import assets, live
from referee.web.app import create_app
from tests.support.browser import axe_violations, new_phone, overflow, serving
from tests.support.notation import hand
from tests.support.table import put_right
from tests.support.table_in_browser import Table


@pytest.fixture
def slug(site):
    return site.add_game()


@pytest.fixture
def sit(open_phone, slug):
    return lambda role=Role.SCORE: Table(open_phone(f"/games/{slug}", role))


def titles(site, slug):
    return [outcome.title for outcome in site.played(slug).outcomes]


def test_a_change_reaches_every_phone_and_wipes_nobodys_choices(site, slug, sit):
    ann, bob, watcher = sit(), sit(), sit(Role.WATCH)
    ann.tap("Ann bids 3")
    watcher.says("Ann is pitching for 3")
    bob.tap("Low to Bob and Dee")
    ann.tap("Spades")
    bob.says("Ann is pitching for 3 ♠")
    expect(bob.control("Low to Bob and Dee")).to_be_checked()

    ann.tap("Low to Bob and Dee", "Save")
    watcher.shows(3, 1)
    bob.says("Another phone changed this hand")
    bob.tap("Save")
    bob.says("Hand 2")
    bob.settled(3, 1)
    assert titles(site, slug) == ["Ann 3"]


def test_the_offer_to_show_theirs_goes_once_this_phone_has_saved(sit):
    ann, bob = sit(), sit()
    ann.tap("Ann bids 3")
    bob.tap("Game tied")
    ann.tap("Save")
    expect(bob.control("Show theirs")).to_be_visible()
    bob.tap("Save")
    expect(bob.control("Use this phone's")).to_be_visible()
    expect(bob.control("Show theirs")).to_be_hidden()


def test_a_rename_leaves_the_hand_being_entered_alone(site, sit):
    table = sit()
    table.tap("Ann bids 3", "Low to Bob and Dee")
    table.sent()
    with site.store() as group:
        players.rename(group, 2, "Robert")
    expect(table.control("Low to Robert and Dee")).to_be_checked()
    expect(table.page.locator("#overtaken")).to_be_hidden()
    table.tap("Save")
    table.settled(3, 1)


def test_a_phone_that_differs_sees_both_versions_and_chooses(sit):
    ann, bob = sit(), sit()
    ann.tap("Ann bids 3")
    bob.tap("Game tied")
    ann.tap("Low to Bob and Dee", "Save")
    ann.settled(3, 1)
    bob.tap("Save")
    bob.says("Bob and Dee took Low")
    bob.says("Game was tied")
    bob.tap("Use this phone's")
    bob.settled(3, 0)
    ann.settled(3, 0)


def test_hands_taken_out_of_reach_survive_closing_the_tab_and_land_in_order(site, slug, sit):
    table = sit()
    phone = table.page.context
    table.lose_the_server()
    table.tap("Ann bids 3", "Low to Bob and Dee", "Save", "Misdeal", "Bob bids 2", "Save")
    table.tap("Dee bids 4", "Save", "Undo", "Change bid", "Cal bids 4")
    table.page.get_by_text("4 unsent: play on").tap()
    table.says("Ann is pitching for 3, High to Ann and Cal, Low to Bob and Dee")
    expect(table.page.locator("#outbox li")).to_have_count(4)
    table.shows(3, 5)
    table.page.close()

    phone.set_offline(False)
    table = Table(phone.new_page())
    table.page.goto("/")
    table.settled(3, 5)
    table.says("Cal is pitching for 4")
    assert titles(site, slug) == ["Ann 3", "Misdeal", "Bob 2", "Cal 4"]


def test_neither_unsent_hands_nor_another_phone_move_a_button(sit):
    ann, bob = sit(), sit()
    bid = ann.control("Dee bids 2").bounding_box()
    ann.tap("Ann bids 3", "Low to Bob and Dee")
    point = ann.control("Game tied").bounding_box()
    bob.tap("Low to Bob and Dee", "Save")
    ann.says("Another phone changed this hand")
    assert ann.control("Game tied").bounding_box() == point

    ann.page.context.set_offline(True)
    ann.tap("Save", "Bob bids 2", "Save", "Cal bids 2")
    ann.says("3 unsent")
    assert ann.control("Game tied").bounding_box() == point
    ann.tap("Save")
    assert ann.control("Dee bids 2").bounding_box() == bid
    assert overflow(ann.page) == (0, 0)
    assert axe_violations(ann.page) == []


@pytest.mark.parametrize("reaches_server", [False, True], ids=["request dropped", "reply dropped"])
def test_a_dropped_save_lands_once(site, slug, server, sit, reaches_server):
    table, dropped = sit(), []

    def drop_each_once(route):
        key = route.request.post_data_json["key"]
        if key in dropped:
            return route.continue_()
        dropped.append(key)
        if reaches_server:
            headers = route.request.all_headers() | {"host": server.removeprefix("http://")}
            assert route.fetch(url=route.request.url.replace("kitchen.test", "127.0.0.1"), headers=headers).ok
        return route.abort()

    table.page.route("**/save", drop_each_once)
    table.tap("Ann bids 3", "Save", "Ann bids 3", "Save")
    table.settled(8, 0)
    assert len(dropped) >= 2 and titles(site, slug) == ["Ann 3", "Ann 3"]


def test_a_hand_refused_later_is_shown_to_be_fixed_and_holds_the_rest(site, slug, sit):
    table = sit()
    table.page.context.set_offline(True)
    table.tap("Ann bids smudge", "Save", "Bob bids 2", "Save")
    table.page.context.set_offline(False)
    table.says("A smudge needs all six tricks")
    assert titles(site, slug) == []
    table.tap("Fix it", "Took all six tricks", "Save")
    table.settled(5, 4)


def test_an_open_page_saves_across_a_restart_and_an_upgrade(site, data, slug, browser, monkeypatch):
    with serving(site.app) as url:
        page = new_phone(browser, url)
        page.goto(site.link())
        page.goto(f"/games/{slug}")
    table = Table(page)
    table.tap("Ann bids 3", "Save", "Bob bids 2", "Jack not out")
    table.says("out of reach")

    def build():
        return "upgraded"

    for module in (assets, live):
        monkeypatch.setattr(module, "build", build)
    with serving(create_app(data), int(url.rpartition(":")[2])):
        expect(page.locator("#app")).to_have_attribute("data-build", "upgraded")
        expect(table.control("Jack not out")).to_be_checked()
        table.tap("Save")
        table.settled(4, 3)
    page.context.close()


def test_hidden_pages_stop_asking_idle_ones_slow_down_and_waking_catches_up(sit):
    table = sit()
    page = table.page
    page.clock.install(time=0)
    page.reload()
    # The page's time moves only when told to, and only once its last question is answered.
    page.clock.pause_at(600)
    page.evaluate("""() => {
        const real = ask;
        window.asked = [];
        ask = (...question) => (asked.push(real(...question)), asked.at(-1));
    }""")

    def asked_in(seconds):
        count = "Promise.all(asked).then(all => all.length)"
        before = page.evaluate(count)
        for _ in range(seconds):
            page.clock.run_for(1000)
            after = page.evaluate(count)
        return after - before

    assert asked_in(12) > 2
    page.clock.fast_forward("30:00")
    asked_in(2)
    assert asked_in(12) <= 2
    table.set_hidden(True)
    other = sit()
    other.tap("Bob bids 2", "Save")
    other.settled(0, 4)
    assert asked_in(12) == 0
    table.set_hidden(False)
    table.shows(0, 4)


def test_resetting_a_link_shuts_out_an_open_page(site, sit):
    table = sit()
    site.phone(Role.MANAGE).post("/invite/score/reset")
    table.says("needs a link")
    expect(table.page.get_by_text("Ann")).to_have_count(0)


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("adjust", {"side-1": "-1", "reason": "talk"}),
        ("takeover", {"seat": "1", "player": "Eve"}),
        ("sheet", {"button": "Delete hand 1"}),
    ],
    ids=["a penalty", "a takeover", "a deletion above"],
)
def test_points_tapped_and_cards_entered_stay_with_their_hand(site, open_phone, page, fields):
    slug = site.add_game(hand("Ann 2", "Ann Bob Bob Ann"), hand("Ann 3"))
    phone = open_phone(f"/games/{slug}/cards?taps=AS.2S.3S")
    phone.goto(f"/games/{slug}")
    table = Table(phone)
    table.tap("Low to Bob and Dee")
    put_right(site, slug, page, **fields)
    phone.reload()
    expect(table.control("Low to Bob and Dee")).to_be_checked()
    table.tap("Enter cards")
    expect(phone.locator("[name=taps]").first).to_have_value("AS.2S.3S")


def test_a_restore_leaves_the_hand_being_entered_alone(sit, open_phone):
    table, backups = sit(), open_phone("/backups", Role.MANAGE)
    table.tap("Ann bids 3", "Low to Bob and Dee")
    table.sent()
    seated = table.page.locator("#app").get_attribute("data-seated")
    with backups.expect_download() as download:
        backups.get_by_role("link", name="Download a backup").click()
    backups.get_by_label("A backup that you downloaded").set_input_files(download.value.path())
    backups.get_by_role("button", name="Replace with this file").click()
    expect(table.page.locator("#app")).not_to_have_attribute("data-seated", seated, timeout=15_000)
    expect(table.page.locator("#overtaken")).to_be_hidden()
    table.tap("Save")
    table.settled(3, 1)
