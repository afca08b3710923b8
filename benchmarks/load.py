"""A league night on loopback: every phone polls each second, and each table bids and records hands.

python -m benchmarks.load [--tables 50] [--seconds 60] [--hand-every 10]
"""

import os
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.demo.filling import fill
from tests.support.servers import running, scratch_site
from tests.support.wire import UNREACHABLE, Tapped, WirePhone

PHONES = 4
HANDS_BEFORE = 4  # every game is under way when the clock starts
MOST_P99 = 0.1


class Table:
    def __init__(self, port, link, number):
        self.random, self.hands = random.Random(number), []
        self.phones = [WirePhone(port, link) for _ in range(PHONES)]
        keeper = self.phones[0]
        self.slug = keeper.start_game(f"table {number}")
        for _ in range(HANDS_BEFORE):
            self.hands.append(Tapped.at_random(self.random))
            assert keeper.send(keeper.queued(self.hands[-1].fields)).status == 200
        for phone in self.phones[1:]:
            phone.request(f"/games/{self.slug}")
        self.saved_at = {}  # by what a page has seen once it shows that save


class Night:
    def __init__(self, seconds, hand_every):
        self.start, self.seconds, self.hand_every = time.perf_counter() + 1, seconds, hand_every
        self.took, self.delays, self.errors = defaultdict(list), [], []

    def timed(self, kind, request, *arguments):
        began = time.perf_counter()
        try:
            status = request(*arguments).status
        except UNREACHABLE as error:
            status = repr(error)
        self.took[kind + (", unchanged" if status == 304 else "")].append(time.perf_counter() - began)
        if status not in (200, 304):
            self.errors.append((kind, status))
        return status == 200

    def beats(self, offset):
        for second in range(self.seconds):
            time.sleep(max(0, self.start + offset + second - time.perf_counter()))
            yield second

    def watch(self, table, phone, offset):
        for _ in self.beats(offset):
            if self.timed("poll", phone.poll):
                shown = time.perf_counter()
                self.delays.append((table, phone.page["saw"], shown))

    def keep_score(self, table, phone, offset):
        def save(kind, fields):
            sent = time.perf_counter()
            if landed := self.timed(kind, phone.send, phone.queued(fields)):
                table.saved_at[phone.page["saw"]] = sent
            return landed

        hand, first = None, table.random.randrange(self.hand_every)
        for second in self.beats(offset):
            self.timed("poll", phone.poll)
            turn = (second - first) % self.hand_every
            if turn == 0 and second + self.hand_every // 2 < self.seconds:
                hand = Tapped.at_random(table.random)
                save("bid", {"bidder": hand.bidder, "bid": hand.bid})
                self.timed("preview", phone.preview, hand._replace(ours=4).fields)
            elif hand and turn == self.hand_every // 2:
                self.timed("preview", phone.preview, hand.fields)
                if save("hand", hand.fields):
                    table.hands.append(hand)


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def line(name, times):
    figures = "".join(f"{percentile(times, share) * 1000:9.1f}" for share in (0.5, 0.99, 1))
    return f"{name:<24}{len(times):>8,}{figures}"


@click.command(help=__doc__)
@click.option("--tables", default=50, type=click.IntRange(1, 200))
@click.option("--seconds", default=60, type=click.IntRange(10, 600))
@click.option(
    "--hand-every", default=10, type=click.IntRange(2, 10), help="Seconds. A real hand takes minutes."
)
@click.option("--history", default=1000, type=click.IntRange(1, 20_000), help="Games already stored.")
def main(tables, seconds, hand_every, history):
    with TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        with site.store() as group:
            sum(fill(group, history, seed=1))
        with running(folder, "--no-links") as server, ThreadPoolExecutor(tables * PHONES) as pool:
            seated = [Table(server.port, site.link(), number) for number in range(tables)]
            night, offsets = Night(seconds, hand_every), random.Random(0)
            playing = [
                pool.submit(night.watch if seat else night.keep_score, table, phone, offsets.random())
                for table in seated
                for seat, phone in enumerate(table.phones)
            ]
            for each in playing:
                each.result()
        wrong = sum(Tapped.stored(site.played(table.slug).game) != table.hands for table in seated)

    everything = [took for times in night.took.values() for took in times]
    print(f"{'ms':<24}{'count':>8}{'median':>9}{'p99':>9}{'most':>9}")
    for kind, times in [*sorted(night.took.items()), ("all requests", everything)]:
        print(line(kind, times))
    print(
        line("save to another phone", [shown - table.saved_at[save] for table, save, shown in night.delays])
    )
    used = os.times()
    print(f"The server used {used.children_user + used.children_system:.1f} s of CPU, set-up included")
    print(f"{len(night.errors)} errors {night.errors[:5]}; {wrong} tables with a hand lost, doubled or moved")
    raise SystemExit(bool(night.errors or wrong or percentile(everything, 0.99) >= MOST_P99))


if __name__ == "__main__":
    main()
