"""The table screen in Chromium at 390x844, with 150 ms latency, 1.6 Mbit/s down and a quarter of the CPU."""

import statistics
from collections import defaultdict

from benchmarks.speed.timing import RUNS
from tests.support.browser import HOST, chromium, new_phone
from tests.support.servers import running
from tests.support.table_in_browser import Table

NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}

# From the click's own time stamp until the frame that follows it has been drawn.
WATCH_TAPS = """addEventListener("click", event => {
    window.painted = new Promise(done => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }));
}, true)"""
USABLE = """Math.max(
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd)"""
FETCHED = """performance.getEntries()
    .filter(entry => entry.transferSize && entry.initiatorType != "fetch").map(entry => entry.transferSize)"""


def measure(scene):
    site, took = scene.site, defaultdict(list)
    with running(scene.data, "--no-links") as server, chromium() as browser:
        base = f"http://{HOST}:{server.port}"
        joined = new_phone(browser, base)
        joined.goto(site.link())
        cookies = joined.context.cookies()
        joined.context.close()
        for _ in range(RUNS):
            page = new_phone(browser, base, (390, 844))
            page.context.add_cookies(cookies)
            page.add_init_script(WATCH_TAPS)
            tools = page.context.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", NETWORK)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            url = f"/games/{scene.live()}"
            for visit in ("cold load", "repeat visit"):
                page.goto(url)
                page.wait_for_timeout(600)
                took[f"{visit}, until usable"].append(page.evaluate(USABLE))
                took[f"{visit}, kB on the wire"].append(sum(page.evaluate(FETCHED)) / 1000)
                took[f"{visit}, requests"].append(len(page.evaluate(FETCHED)))
            table = Table(page)
            taps = {
                "Bob bids 4": "a bid",
                "Jack not out": "a point",
                "Save": "Save, with the new score",
            }
            for hand in ("first hand", "later hands", "later hands"):
                for control, name in taps.items():
                    took[f"tap to paint, {hand}: {name}"].append(timed_tap(table, control))
            table.settled(17, 0)
            for name, figure in other_games(scene, table):
                took[f"tap to paint, {name}"].append(figure)
            for which, figure in zip(("first", "later"), blank_taps(table), strict=True):
                took[f"tap to paint, for comparison: a blank page's {which} tap"].append(figure)
            page.context.close()
    return {name: statistics.median(figures) for name, figures in took.items()}


def other_games(scene, table):
    """The first deal after each page loads."""
    site = scene.site
    games = {
        "Pitty Pat": (site.add_game(rules="pitty-pat"), ["Bob won the deal"]),
        "Pitty Pat's turns": (scene.pitty_pat(), ["Turned up a 9", "No pair"]),
        "All Fours": (scene.all_fours(), ["High and Low to Ann", "Jack not out", "Save"]),
        "ten-point": (site.add_game(rules="ten-point"), ["Bob won the bid", "Bid 6", "Took 7", "Save"]),
    }
    for game, (slug, controls) in games.items():
        table.page.goto(f"/games/{slug}")
        for control in controls:
            yield f"{game}: {control}", timed_tap(table, control)
        table.sent()


def timed_tap(table, control):
    box = table.control(control).bounding_box()
    table.page.wait_for_timeout(900)
    table.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    table.page.wait_for_timeout(150)
    return table.page.evaluate("painted")


def blank_taps(table):
    table.page.goto("data:text/html,<meta name=viewport content='width=device-width'><button>Tap</button>")
    return [timed_tap(table, "Tap") for _ in range(2)]
