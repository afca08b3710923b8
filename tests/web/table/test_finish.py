"""What a finished game's table and sheet say of it."""

import pytest

from tests.support.site import soup_of

LONG = ["Maximiliana Featherstonehaugh", "Bob", "Cal", "Dee"]


def bid(bidder, size, **taken):
    return {"bidder": bidder, "bid": size, "taken": taken}


def finished(site, *hands, **file):
    slug = site.add_game(*hands, rules={"preset": "partnership", "target": 7}, **file)
    assert site.played(slug).over
    return f"/games/{slug}"


SWEEP = bid("Ann", 2, Ann=4)


@pytest.mark.parametrize(
    ("first", "told"),
    [
        (bid("Cal", 2, Cal=2, Bob=2), "In 3 hands, never behind"),
        (bid("Bob", 2, Bob=4), "In 3 hands, from 4 behind"),
    ],
)
def test_it_tells_how_the_game_went(site, first, told):
    assert told in site.phone().read(finished(site, first, SWEEP, SWEEP))


def test_it_counts_each_players_bids_and_leads_to_the_night(site):
    phone, url = site.phone(), finished(site, bid("Ann", 3, Ann=2, Bob=2), SWEEP, SWEEP, bid("Cal", 2, Cal=4))
    page = phone.read(url)
    assert "In 4 hands, from 3 in the hole" in page
    assert "Ann 2 of 3 Cal 1 of 1 Bob – Dee –" in page
    night = soup_of(phone.get(url)).find("a", string="The night's summary")
    assert "1 game" in phone.read(night["href"])


def test_a_game_begun_on_paper_claims_nothing_about_its_course(site):
    page = site.phone().read(finished(site, SWEEP, start={"Ann": 5, "Bob": 2}))
    assert "Ann & Cal win" in page
    assert "behind" not in page.replace("Totals are behind", "")


def test_the_sheet_shortens_long_names(site):
    slug = site.add_game({"bidder": LONG[0], "bid": 2, "taken": {LONG[0]: 4}}, players=LONG)
    page = site.phone().read(f"/games/{slug}/sheet")
    assert "Maximiliana 2" in page
    assert "Featherstonehaugh" not in page
