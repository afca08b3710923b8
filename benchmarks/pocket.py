"""The pocket edition in Chromium: what it fetches, reopening it cold, and saving a hand.

python -m benchmarks.pocket [--games 2000] [--site DIR]
"""

import multiprocessing
import os
import signal
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import expect, sync_playwright

from benchmarks.speed.phone import USABLE
from tests.support.pocket import PATIENCE, PocketPhone, build, hosting
from tests.support.servers import referee

PAGES = ("games", "games/new", "season", "season/ratings", "season/records", "rules", "referee?q=he+reneged")
PAINTED = """new Promise(done => new PerformanceObserver(seen => {
    if (seen.getEntriesByName("first-contentful-paint").length) done();
}).observe({ type: "paint", buffered: true }))"""
# From the page's request until its answer, which comes only once the hand is stored.
LAST_SAVE = "performance.getEntriesByType('resource').findLast(each => each.name.endsWith('/save')).duration"


def _hold_back(group, times, stop):
    while not stop.is_set() and multiprocessing.parent_process().is_alive():
        began = time.perf_counter()
        time.sleep(0.001)
        os.killpg(group, signal.SIGSTOP)
        time.sleep((time.perf_counter() - began) * (times - 1))
        os.killpg(group, signal.SIGCONT)


@contextmanager
def slowed(phone, times):
    """Chromium's own throttle spares a worker, so the whole browser is paused for part of every few ms."""
    if times == 1:
        yield
        return
    processes = phone.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    [browser] = (each["id"] for each in processes["processInfo"] if each["type"] == "browser")
    group, stop = os.getpgid(browser), multiprocessing.Event()
    assert group != os.getpgrp()
    holding = multiprocessing.Process(target=_hold_back, args=(group, times, stop))
    holding.start()
    try:
        yield
    finally:
        stop.set()
        holding.join()


def opened_cold(phone, address, times):
    phone.restart()
    phone.page.wait_for_timeout(1000)  # the browser's own start is not the app's
    with slowed(phone, times):
        assert phone.page.goto(address).ok
        phone.page.evaluate(PAINTED)
        return phone.page.evaluate(USABLE)


def measure(phone, times, runs):
    took = defaultdict(list)
    phone.start_game()
    with slowed(phone, times):
        for hand in range(20):
            phone.table.tap(*(("Ann bids 4", "Jack not out") if hand % 2 else ("Ann bids 3",)))
            phone.page.wait_for_timeout(400 * times)
            phone.table.tap("Save")
            phone.table.settled(0 if hand % 2 else 4, 0)
            took["a save, until it is stored and confirmed"].append(phone.page.evaluate(LAST_SAVE))
        phone.page.wait_for_timeout(500 * times)
    for _ in range(runs):
        took["cold, until the table takes taps"].append(opened_cold(phone, "", times))
        for address in PAGES:
            took[f"cold, until /{address} works"].append(opened_cold(phone, address, times))
    return took


@click.command(help=__doc__)
@click.option("--games", default=2000)
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="One that is already built.")
@click.option("--slowed", "slowings", multiple=True, default=(1, 4), type=click.IntRange(1))
@click.option("--runs", default=5, help="How often each page is opened cold.")
def main(games, site, slowings, runs):
    expect.set_options(timeout=PATIENCE)
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        with hosting(site or build(scratch / "site")) as host:
            phone = PocketPhone(playwright.chromium, scratch / "profile", host.url)
            began = time.perf_counter()
            phone.install()
            print(f"The first visit, over loopback: {time.perf_counter() - began:.1f} s")
            phone.wait_for_the_rest()
            sent = dict(host.sent)
        later = sum(size for path, size in sent.items() if "-later-" in path)
        print(
            f"Before the first game: {(sum(sent.values()) - later) / 1e6:.2f} MB. Later: {later / 1e6:.2f} MB"
        )
        if games:
            referee("demo", "--games", games, "--data", scratch / "data")
            referee("backup", scratch / "backup", "--data", scratch / "data")
            began = time.perf_counter()
            phone.restore(scratch / "backup")
            phone.says(f"Restored {games:,}")
            print(f"Restoring {games:,} games: {time.perf_counter() - began:.0f} s")
        print("Storage, in bytes:", phone.page.evaluate("navigator.storage.estimate()")["usageDetails"])
        for times in slowings:
            print(f"\nCPU slowed {times} times. Load {os.getloadavg()[0]:.1f}. In ms: least, median, most")
            for what, figures in measure(phone, times, runs).items():
                print(
                    f"{what:<46}{min(figures):7.0f}{statistics.median(figures):7.0f}{max(figures):7.0f}",
                    flush=True,
                )
        phone.remove()


if __name__ == "__main__":
    main()
