"""Server time of every page that links lead to, each just after a finished game has changed."""

import itertools
from functools import partial
from urllib.parse import urlsplit

from benchmarks.speed.timing import median
from referee.import_export.export import WORKBOOK
from referee.store.models.groups import Role
from tests.support.crawling import crawl
from tests.support.notation import SMUDGE_BY_ANN, hand

GZIP = {"Accept-Encoding": "gzip"}
HALF_A_GAME = [hand("Ann smudge", tricks=SMUDGE_BY_ANN), *[hand("Bob 2", "Ann Bob Ann Bob")] * 6]
EXPORTS = ("everything.zip", WORKBOOK, "games.csv", "hands.csv", "standings.csv")
DOWNLOADS = (*(f"/records/export/{name}" for name in EXPORTS), "/backups/download")


def measure(site, _data):
    phone = site.phone(Role.OWN)
    live = site.add_game(*HALF_A_GAME, hand("Ann 3"))
    pitty_pat = site.add_game({"winner": "Ann"}, {"face_up": "Q"}, rules="pitty-pat")
    old = site.add_game(*HALF_A_GAME[:1], start={"Ann": 20}, date="2025-01-17")
    turns = enumerate(itertools.cycle(("delete", "undelete")))

    def change_an_old_game():
        for _ in range(2):
            number, action = next(turns)
            assert phone.post(f"/games/{old}/{action}", {"version": number}).status_code == 303

    def get(url):
        response = phone.get(url, headers=GZIP)
        assert response.data and response.status_code < 400, url

    def endpoint_of(parts):
        return site.app.url_map.bind("localhost").match(parts.path)[0]

    start = [f"/games/{live}", "/games", "/season?season=all", f"/games/{pitty_pat}"]
    named = {
        "table.page, Pitty Pat": start[-1],
        "house_rules.choose": "/new/rules",
        "house_rules.edit": "/new/rules/house",
        "checks.lay_down": f"/checks/lay-down?game={pitty_pat}",
        "table.preview": f"/games/{live}/preview?bidder=0&bid=3&by=count&ours=3",
        "ask.answers, a ruling": f"/referee/answers?game={live}&q=he+had+hearts+but+trumpt+it",
        "season.page, by partnership": "/season?season=all&by=partnership",
        "season.games, one player's": "/season/games?season=all&player=1",
    }
    for url, _ in crawl(phone, start, DOWNLOADS, endpoint_of):
        parts = urlsplit(url)
        all_time = endpoint_of(parts).startswith(("season.", "players.one"))
        named[endpoint_of(parts)] = f"{parts.path}?season=all" if all_time else url
    for name, url in sorted(named.items()):
        get(url)
        yield name, median(partial(get, url), change_an_old_game)
    for url in DOWNLOADS:
        yield f"{url}, once", median(partial(get, url), runs=1)
