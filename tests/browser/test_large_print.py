import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import axe_violations, overflow
from tests.support.notation import hand
from tests.support.table_in_browser import Table

LONG = ["Christopher", "Christine", "Marge", "Bartholomew Higginbotham", "Wilhelmina"]
SMALL_PRINT = """[...document.querySelectorAll("#app *")]
    .filter(part => [...part.childNodes].some(node => node.data?.trim()) && part.checkVisibility())
    .filter(part => !part.closest(".unseen") && parseFloat(getComputedStyle(part).fontSize) < 24)
    .map(part => part.textContent)"""
AS_THE_PAGE_BEGINS = """
new MutationObserver(() => {
  if (document.getElementById("app")) window.began ??= document.documentElement.className;
}).observe(document, { childList: true, subtree: true });
"""


def test_the_phone_remembers_large_print_and_every_page_begins_in_it(site, open_phone):
    page = open_phone(f"/games/{site.add_game()}")
    page.add_init_script(AS_THE_PAGE_BEGINS)
    table = Table(page)
    table.tap("Large print")
    for path in ("/season", "/rules", page.url):
        page.goto(path)
        assert page.evaluate("began") == "large"
    table.tap("Ordinary print")
    page.reload()
    expect(table.control("Large print")).to_be_visible()


@pytest.fixture
def in_large_print(site, open_phone):
    def in_large_print(*hands, **game):
        table = Table(open_phone(f"/games/{site.add_game(*hands, **game)}"))
        table.tap("Large print")
        return table

    return in_large_print


@pytest.mark.parametrize(
    ("rules", "players", "taps", "totals"),
    [
        (
            "partnership",
            4,
            "Marge won the bid, Bid 2, High to Christopher, Low to Christine, Jack not out, Back, Next, Save",
            (2, 1),
        ),
        ("partnership", 4, "Marge won the bid, Bid 2, Save", (4, 0)),
        ("ten-point", 4, "Marge won the bid, Bid 6, Took 7, Save", (7, 3)),
        ("call-partner", 5, "Marge won the bid, Bid 6, Partner is Christine, Took 7, Save", (3, 7, 7, 3, 3)),
        (
            "all-fours",
            4,
            "Score the hand, High to Christopher, Low to Christopher, Jack to Christine, Game to Christine, "
            "Hang jack, Save",
            (2, 4),
        ),
    ],
)
def test_a_hand_is_asked_one_large_question_a_screen(in_large_print, rules, players, taps, totals):
    table = in_large_print(rules=rules, players=LONG[:players])
    for tap in taps.split(", "):
        expect(table.control(tap)).to_be_in_viewport(ratio=1)
        assert table.page.locator("[role=radiogroup]:not(.suits):visible").count() <= 1
        assert table.page.evaluate(SMALL_PRINT) == [] and overflow(table.page)[0] == 0
        table.tap(tap)
    table.settled(*totals)


def test_back_goes_through_the_questions_to_the_bid_and_more_holds_the_rest(in_large_print):
    table = in_large_print(hand("Ann 3"))
    table.tap("High to Bob and Dee", "Low to Ann and Cal", "Back", "Back")
    expect(table.control("High to Bob and Dee")).to_be_checked()
    assert axe_violations(table.page) == []
    table.tap("Back", "More")
    assert axe_violations(table.page) == []
    table.tap("Misdeal")
    expect(table.control("Ann won the bid")).to_be_visible()


def test_a_double_tap_on_the_last_answer_does_not_save(in_large_print):
    table = in_large_print(hand("Ann 6"), rules="ten-point")
    box = table.control("Took 10").bounding_box()
    for _ in range(2):
        table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 20)
        table.page.wait_for_timeout(50)
    expect(table.control("Took 10")).to_be_checked()
    table.tap("Save")
    table.settled(10, 0)


def test_five_follow_the_turns_of_pitty_pat_with_no_scrolling(in_large_print):
    table = in_large_print(rules="pitty-pat", players=LONG)
    table.page.set_viewport_size({"width": 360, "height": 640})
    table.tap("More", "Follow the turns", "A queen is face up")
    expect(table.control("Paired it")).to_be_visible()
    assert overflow(table.page) == (0, 0)


def test_on_its_side_save_covers_none_of_seven_totals(in_large_print):
    table = in_large_print(hand("Christine 2"), rules="cutthroat", players=[*LONG, "Al", "Hal"])
    table.page.set_viewport_size({"width": 640, "height": 360})
    board, save = (table.page.locator(part).bounding_box() for part in ("#board", "#save"))
    assert save["x"] >= board["x"] + board["width"]
    for part in ("#save", ".totals"):
        expect(table.page.locator(part)).to_be_in_viewport(ratio=1)
    news_ends = table.page.locator("#news").evaluate("news => news.offsetTop + news.scrollHeight")
    assert news_ends <= board["height"] + 6  # the leading may be cut


@pytest.mark.parametrize("players", [LONG[:4], [*LONG, "Al"]])
def test_on_its_side_save_covers_no_count(in_large_print, players):
    table = in_large_print(hand("Christine 6"), rules="ten-point", players=players)
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.tap("Took 7")
    expect(table.page.locator("#save")).to_contain_text("3–7")
    pad, save = (table.page.locator(part).bounding_box() for part in ("#deal .pad", "#save"))
    assert pad["y"] + pad["height"] <= save["y"]
    expect(table.page.locator("#save")).to_be_in_viewport(ratio=1)


def test_a_refused_form_opens_on_its_cause(in_large_print):
    table = in_large_print(hand("Marge 2", taken={"Marge": 4}), rules="cutthroat", players=LONG)
    table.page.goto(f"{table.page.url}/hands/1")
    table.tap("Thrown in", "Save")
    expect(table.page.get_by_text("Say who reneged")).to_be_in_viewport(ratio=1)


def test_word_of_another_phone_leaves_the_totals_in_sight(in_large_print, open_phone):
    table = in_large_print(hand("Ann 3"))
    table.tap("High to Bob and Dee")
    Table(open_phone(table.page.url)).tap("Save")
    table.says("Another phone changed this hand.")
    totals, word = (table.page.locator(part).bounding_box() for part in (".totals", "#overtaken"))
    assert totals["y"] + totals["height"] <= word["y"]


@pytest.mark.parametrize(("path", "button"), [("/games/{}", "Save"), ("/games/new", "Start the game")])
def test_with_the_browsers_own_text_large_the_way_on_and_the_tabs_stay_in_sight(
    site, open_phone, path, button
):
    table = Table(open_phone(path.format(site.add_game(hand("Ann 3")))))
    table.page.context.new_cdp_session(table.page).send("Page.setFontSizes", {"fontSizes": {"standard": 26}})
    table.page.reload()
    assert overflow(table.page)[1] > 0
    save, tabs = table.control(button), table.page.locator("nav.tabs")
    expect(save).to_be_in_viewport(ratio=1)
    expect(tabs).to_be_in_viewport(ratio=0.99)
    assert save.bounding_box()["y"] + save.bounding_box()["height"] <= tabs.bounding_box()["y"]


def test_a_double_tap_on_the_switch_leaves_large_print_on(open_phone):
    page = open_phone("/games")
    page.clock.install()
    page.clock.pause_at(time.time() + 5)
    box = Table(page).control("Large print").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(Table(page).control("Ordinary print")).to_be_visible()


def test_at_the_finish_no_name_in_the_ratings_is_broken(in_large_print):
    table = in_large_print(hand("Marge 2", "Marge Marge Marge Marge"), players=LONG[:4], start={"Marge": 20})
    for words in ("Christopher", "Ratings"):
        assert table.page.locator("#changes").get_by_text(words).bounding_box()["height"] < 48


def test_a_phone_says_the_score_only_once_asked_to(site, open_phone):
    table = Table(open_phone(f"/games/{site.add_game(hand('Bob 4', 'Ann Ann Ann Ann'))}"))
    table.page.add_init_script("window.said = []; speechSynthesis.speak = ({ text }) => said.push(text)")
    table.page.reload()
    table.tap("Ann bids 2", "Save")
    table.settled(8, -4)
    assert table.page.evaluate("said") == []
    table.tap("Sheet")
    table.page.get_by_label("says the score aloud").check()
    table.tap("Table", "Ann bids 2", "Save")
    table.settled(12, -4)
    assert table.page.evaluate("said") == ["Ann and Cal 12, Bob and Dee minus 4. Cal deals."]
