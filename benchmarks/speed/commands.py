"""The commands as they are typed, interpreter start included, and the server's launch and memory."""

import csv
import datetime
import json
import random
import re
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

from benchmarks.speed.pages import HALF_A_GAME
from benchmarks.speed.timing import median
from referee.store.models.groups import Role
from tests.support.notation import NAMES, game
from tests.support.servers import CHECKOUT, REFEREE, running
from tests.support.spreadsheets import workbook
from tests.support.wire import WirePhone

ROWS = 5000


def run(*arguments):
    subprocess.run([*REFEREE, *map(str, arguments)], cwd=CHECKOUT, check=True, capture_output=True)


def measure(site, data):
    folder, stored = data.parent, ("--data", data)
    yield from serving(site, data)

    (folder / "game.json").write_text(json.dumps(game(*HALF_A_GAME)))
    for name, *arguments in [
        ("score", folder / "game.json"),
        ("rules", "ten-point"),
        ("ask", "he had hearts but trumpt it"),
        ("link", *stored),
        ("standings", *stored),
    ]:
        yield f"referee {name}", median(partial(run, name, *arguments), runs=5)

    with (folder / "results.csv").open("w", newline="") as text:
        csv.writer(text).writerows(results(2018))
    (folder / "results.xlsx").write_bytes(workbook(Games=results(2019)))
    for name, *arguments in [
        ("backup", "backup", folder / "backup.sqlite3", *stored),
        ("restore", "restore", folder / "backup.sqlite3", *stored),
        ("recount", "recount", *stored),
        ("export", "export", folder / "export", *stored),
        ("import of that export", "import", folder / "export", "--data", folder / "copy"),
        (f"import of {ROWS:,} CSV rows", "import", folder / "results.csv", *stored),
        (f"import of {ROWS:,} xlsx rows", "import", folder / "results.xlsx", *stored),
        ("import --undo", "import", "--undo", *stored),
    ]:
        yield f"referee {name}, once", median(partial(run, *arguments), runs=1)


def results(year, count=ROWS):
    rows = [["Date", "Team 1", "Team 2", "Score 1", "Score 2"]]
    for _ in range(count):
        a, b, c, d = random.sample(NAMES, 4)
        night = datetime.date(year, random.randint(1, 12), random.randint(1, 28))
        rows.append([night, f"{a} & {b}", f"{c} & {d}", 21, random.randint(-9, 20)])
    return rows


def serving(site, data):
    launches, slug, link = [], site.add_game(*HALF_A_GAME), site.link(Role.MANAGE)
    for _ in range(5):
        began = time.perf_counter()
        with running(data) as server:
            WirePhone(server.port, link)
            launches.append((time.perf_counter() - began) * 1000)
    yield "launch to first page", statistics.median(launches)

    with running(data) as server:
        phone = WirePhone(server.port, link)
        history = ("/season", "/season/grids", "/season/records", "/season/ratings", "/players/1")
        pages = [f"/games/{slug}", f"/games/{slug}/sheet", "/share", "/rules", "/referee?q=renig+on+a+drain"]
        for path in [*pages, *(f"{path}?season=all" for path in history)] * 4:
            assert phone.request(path).status == 200
        status = Path(f"/proc/{server.pid}/status")
        if status.exists():
            yield (
                "peak memory after those pages, MB",
                int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024,
            )
