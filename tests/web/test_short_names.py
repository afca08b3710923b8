"""What players are called where there is little room."""

import random

import pytest

from referee.store.models import Role
from referee.web.short_names import short_names
from tests.support.notation import hand
from tests.support.results import player_id
from tests.support.site import soup_of, text_of

ALIKE = ["Christopher Ames", "Christopher Bell", "Christopher Abel", "Christopher", "Christine", "Christina"]
ALIKE += ["Chris", "Chris.", "Chris A", "Marge", "Margery", "Margaret", "Mary Ann", "Mary Alice", "Al"]


@pytest.mark.parametrize(
    ("names", "letters", "short"),
    [
        ("Christopher Ames, Christopher Bell, Christine", 13, "Christopher A, Christopher B, Christine"),
        ("Christopher, Christine, Marge, Bartholomew", 6, "C’pher, C’tine, Marge, Barth."),
        ("Christopher Ames, Christopher Abel, Al", 8, "Chris Am, Chris Ab, Al"),
    ],
)
def test_short_names_can_be_recognised(names, letters, short):
    assert short_names(names.split(", "), letters) == short.split(", ")


def test_short_names_fit_and_stay_apart():
    chance = random.Random(1)
    for _ in range(500):
        names, letters = chance.sample(ALIKE, chance.randint(2, 8)), chance.randint(5, 13)
        short = short_names(names, letters)
        assert len(set(short)) == len(names) and max(map(len, short)) <= letters


def call(site, name, table_name):
    url = f"/players/{player_id(site, name)}/change"
    return site.phone(Role.MANAGE).post(url, {"name": name, "table_name": table_name})


def test_a_table_name_is_used_at_the_table_and_not_in_the_standings(site):
    slug, phone = site.add_game(hand("Bob 2", "Bob Bob Bob Bob")), site.phone()
    call(site, "Bob", "<Doc>")
    for url in (f"/games/{slug}", f"/games/{slug}/sheet", f"/scoreboard/{slug}"):
        assert "<Doc> & Dee" in phone.read(url)
    assert "Doc" not in phone.read("/players")
    call(site, "Bob", "")
    assert "Bob & Dee" in phone.read(f"/games/{slug}")


@pytest.mark.parametrize("table_names", [{"Ann": "Doc", "Cal": "doc"}, {"Ann": "Cal"}, {"Ann": "CAL"}])
def test_table_names_that_would_confuse_a_table_are_not_used_there(site, table_names):
    slug = site.add_game()
    for name, table_name in table_names.items():
        call(site, name, table_name)
    assert "Ann & Cal" in site.phone().read(f"/games/{slug}")


def test_a_merged_player_goes_by_the_table_name_of_the_one_kept(site):
    slug, manager = site.add_game(players=["Ann", "Bobby", "Cal", "Dee"]), site.phone(Role.MANAGE)
    site.add_game(), call(site, "Bob", "Doc")
    manager.post(f"/players/{player_id(site, 'Bobby')}/merge", {"into": player_id(site, "Bob")})
    assert "Doc & Dee" in manager.read(f"/games/{slug}")


def test_a_long_table_name_is_refused(site):
    site.add_game()
    assert "A table name can be at most 13 characters" in text_of(call(site, "Bob", "Robert the Bruce"))


def test_the_sheet_heads_a_column_with_everyone_who_played_in_it(site):
    slug, phone = site.add_game(hand("Bob 2", "Bob Bob Bob Bob")), site.phone()
    phone.post(f"/games/{slug}/takeover", {"seat": 1, "player": "Eve", "version": 0})
    heads = soup_of(phone.get(f"/games/{slug}/sheet")).select(".head > [class]")
    assert [head.text for head in heads] == ["Ann & Cal", "Bob & Dee then Eve"]


def test_nobody_is_shortened_to_their_title():
    names = ["Aunt Philomena", "Dr. Higginbotham", "Uncle Lou", "Aunt"]
    assert short_names(names, 12) == ["Philomena", "Higginbotham", "Uncle Lou", "Aunt"]


def test_charts_and_grids_tell_alike_names_apart(site):
    alike = ["Christopher Ames", "Christopher Bell", "Christine", "Marge"]
    won = {"bidder": alike[0], "bid": 2, "points": dict.fromkeys(("high", "low", "jack", "game"), alike[0])}
    slug, phone = site.add_game(*[won] * 6, players=alike), site.phone()

    def shown(url, selector):
        return {each.text for each in soup_of(phone.get(url)).select(selector)}

    for url in (f"/games/{slug}", f"/games/{slug}/sheet"):
        assert shown(url, ".chart g text") == {"Chri A/C’tine", "Chri B/Marge"}
    assert shown("/season/ratings", ".chart g text") == {
        "Christopher A",
        "Christopher B",
        "Christine",
        "Marge",
    }
    assert shown("/season/grids", ".grid th span:not(.unseen)") == {
        "Christo A",
        "Christo B",
        "Christine",
        "Marge",
    }
    assert shown("/season/grids", ".grid th .unseen") == set(alike[:2])


def test_a_chart_names_a_side_of_three_by_its_first_player(site):
    six = ["Margaret", "Wilhelmina", "Mohammed", "Bartholomew", "Rosemary", "Maximilian"]
    won = {"bidder": six[0], "bid": 2, "points": dict.fromkeys(("high", "low", "jack", "game"), six[0])}
    sheet = soup_of(site.phone().get(f"/games/{site.add_game(won, won, players=six)}/sheet"))
    assert {label.text for label in sheet.select(".chart g text")} == {"Margaret +2", "Wilhelmina +2"}
