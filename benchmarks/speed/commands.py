"""The commands as they are typed, interpreter start included, and the server's launch and memory."""

import csv
import datetime
import json
import random
import re
import shlex
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

from benchmarks.speed.scene import HALF_A_GAME
from benchmarks.speed.timing import median
from referee.store import players
from referee.store.models import Role
from tests.support.notation import NAMES, game
from tests.support.servers import CHECKOUT, REFEREE, running
from tests.support.spreadsheets import workbook
from tests.support.wire import WirePhone

ROWS = 5000


# By command: what to call each run of it, and its arguments. {folder} is a scratch folder.
QUICK = {
    "score": {"": "{folder}/game.json"},
    "rules": {"": "ten-point"},
    "ask": {
        "": "'he had hearts but trumpt it'",
        "of a play": "'hearts led, I have a heart, can I play a club'",
    },
    "link": {"": "--data {data}"},
    "standings": {"": "--data {data}", "--league": "--league 'Tuesday League' --data {data}"},
    "schedule": {"of 40 teams": "--teams 40", "of 120 players, 120 rounds": "--players 120 --rounds 120"},
    "autostart": {"--help": "--help"},  # the real thing would change what this computer runs at login
}
JOBS = {
    "demo": {"of 400 games": "--data {folder}/demo"},
    "backup": {"": "{folder}/backup.sqlite3 --data {data}"},
    "restore": {"": "{folder}/backup.sqlite3 --data {data}"},
    "repair": {"": "--data {data}"},
    "recount": {"": "--data {data}"},
    "export": {"": "{folder}/export --data {data}"},
    "import": {
        "of that export": "{folder}/export --data {folder}/copy",
        f"of {ROWS:,} CSV rows": "{folder}/results.csv --data {data}",
        f"of {ROWS:,} xlsx rows": "{folder}/results.xlsx --data {data}",
        "--undo": "--undo --data {data}",
    },
}
APART = {"serve", "pocket"}  # by `serving`, and by benchmarks.pocket


def run(*arguments):
    subprocess.run([*REFEREE, *arguments], cwd=CHECKOUT, check=True, capture_output=True)


def measure(scene):
    yield from serving(scene)

    folder = scene.data.parent
    (folder / "game.json").write_text(json.dumps(game(*HALF_A_GAME)))
    with (folder / "results.csv").open("w", newline="") as text:
        csv.writer(text).writerows(results(2018))
    (folder / "results.xlsx").write_bytes(workbook(Games=results(2019)))
    for command, ways in (QUICK | (JOBS if scene.with_jobs else {})).items():
        for way, typed in ways.items():
            arguments = [word.format(folder=folder, data=scene.data) for word in shlex.split(typed)]
            name, once = f"referee {command} {way}".strip(), command in JOBS
            yield name + ", once" * once, median(partial(run, command, *arguments), runs=1 if once else 3)


def results(year, count=ROWS):
    rows = [["Date", "Team 1", "Team 2", "Score 1", "Score 2"]]
    for _ in range(count):
        a, b, c, d = random.sample(NAMES, 4)
        night = datetime.date(year, random.randint(1, 12), random.randint(1, 28))
        rows.append([night, f"{a} & {b}", f"{c} & {d}", 21, random.randint(-9, 20)])
    return rows


def serving(scene):
    launches, data, slug, link = [], scene.data, scene.live(), scene.site.link(Role.MANAGE)
    for _ in range(3):
        began = time.perf_counter()
        with running(data) as server:
            WirePhone(server.port, link)
            launches.append((time.perf_counter() - began) * 1000)
    yield "launch to first page", statistics.median(launches)

    with scene.site.store() as group:
        first = min(player.id for player in players.every(group))  # a restore has renumbered them
    with running(data) as server:
        phone = WirePhone(server.port, link)
        began = time.perf_counter()
        assert phone.request("/referee/answers?q=who+gets+low").status == 200
        yield "the server's first question", (time.perf_counter() - began) * 1000
        history = ("/season", "/season/grids", "/season/records", "/season/ratings", f"/players/{first}")
        pages = [f"/games/{slug}", f"/games/{slug}/sheet", "/invite", "/rules", "/referee?q=renig+on+a+drain"]
        for path in [*pages, *(f"{path}?season=all" for path in history)] * 2:
            assert phone.request(path).status == 200
        status = Path(f"/proc/{server.pid}/status")
        if status.exists():
            yield (
                "peak memory after those pages, MB",
                int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024,
            )
