"""Totals and money are read as people write them, wherever they are typed."""

import pytest

from referee.store import games
from tests.support.site import FOUR, soup_of, text_of
from tests.support.table import press

SEATS = {f"seat-{seat}": name for seat, name in enumerate(FOUR)}
WRITTEN = [("3-", -3), ("−3", -3), ("(3)", -3), ("11 in the hole", -11), (" +4 ", 4), ("1,000", 1000)]


def only_game(site, status):
    with site.store() as group:
        [game] = games.latest(group, status, 2)
        return game.played


@pytest.mark.parametrize(("typed", "total"), WRITTEN)
def test_a_total_means_the_same_at_the_start_in_an_adjustment_and_on_paper(site, typed, total):
    phone = site.phone()
    table = press(phone, phone.get("/games/new"), "Start", **SEATS, **{"start-1": typed}).location
    adjust = phone.get(f"{table}/adjust")
    press(phone, adjust, soup_of(adjust).select_one("button.primary").text, reason="Why", **{"side-0": typed})
    assert only_game(site, "live").state.totals == (total, total)
    paper = {"names0-0": "Ann", "score0-0": "2000", "names0-1": "Bob", "score0-1": typed, "won0-0": "y"}
    press(phone, phone.get("/records/paper"), "Save", **paper)
    assert only_game(site, "finished").state.totals == (2000, total)


@pytest.mark.parametrize("typed", ["three", "?", "3-2", "2.5", "10000"])
def test_a_total_that_cannot_be_read_is_refused_and_kept(site, typed):
    phone = site.phone()
    refused = press(phone, phone.get("/games/new"), "Start", **SEATS, **{"start-1": typed})
    assert refused.status_code == 422 and "number" in text_of(refused)
    box = soup_of(refused).find(id="start-1")
    assert box["value"] == typed and box.find_parent("details").has_attr("open")
