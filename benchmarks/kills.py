"""Kill the server at random moments while phones save hands, and count what is lost or doubled.

python -m benchmarks.kills [--kills 200] [--phones 6]
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.backups import snapshots
from referee.store.data_folder import DATABASE
from tests.support.servers import close, free_port, running, scratch_site
from tests.support.wire import UNREACHABLE, Tapped, WirePhone

HANDS_A_GAME = 20
LONGEST_LIFE = 0.4  # seconds, from the first hand that a server confirms


class Scorekeeper:
    """Saves hands as fast as they are confirmed, and like the outbox sends an unconfirmed one again."""

    def __init__(self, port, link, seed):
        self.phone, self.random, self.seed = WirePhone(port, link), random.Random(seed), seed
        self.confirmed, self.slug, self.unsent = {}, None, None

    def play(self, saved: threading.Event, stop=lambda: False):
        """Returns whether the server died with a save of ours in flight."""
        try:
            while self.unsent or not stop():
                if not self.slug or len(self.confirmed[self.slug]) == HANDS_A_GAME:
                    self.slug = self.phone.start_game(f"{self.seed} {len(self.confirmed)}")
                    self.confirmed[self.slug] = []
                if not self.unsent:
                    hand = Tapped.at_random(self.random)
                    self.unsent = hand, self.phone.queued(hand.fields)
                reply = self.phone.send(self.unsent[1])
                assert reply.status == 200, reply.text
                self.confirmed[self.slug].append(self.unsent[0])
                self.unsent = None
                saved.set()
        except UNREACHABLE:
            return bool(self.unsent)
        finally:
            self.phone.connection.close()
        return False


def run(site, data, kills, phones):
    count, port, moments = Counter(lost=0, doubled=0, misplaced=0), free_port(), random.Random(0)
    with running(data, "--no-links", port=port):
        keepers = [Scorekeeper(port, site.link(), seed) for seed in range(phones)]
        for keeper in keepers:
            keeper.phone.connection.close()
    close(site.app)  # so that the killed server is the only one to have had the database open
    for _ in range(kills):
        saved = threading.Event()
        with ThreadPoolExecutor(phones) as pool, running(data, "--no-links", port=port) as server:
            playing = [pool.submit(keeper.play, saved) for keeper in keepers]
            saved.wait(60)
            time.sleep(moments.uniform(0, LONGEST_LIFE))
            server.kill()
        count["kills"] += 1
        count["saves cut off"] += sum(each.result() for each in playing)
        if (data / DATABASE).exists():
            # Checks a copy, so that recovering the real one is left to the next server.
            with snapshots.opened(data / DATABASE):
                count["databases intact"] += 1
    with running(data, "--no-links", port=port):
        for keeper in keepers:
            assert not keeper.play(threading.Event(), stop=lambda: True)
    for slug, confirmed in (game for keeper in keepers for game in keeper.confirmed.items()):
        stored = Tapped.stored(site.played(slug).game)
        count["hands confirmed"] += len(confirmed)
        count["lost"] += (Counter(confirmed) - Counter(stored)).total()
        count["doubled"] += (Counter(stored) - Counter(confirmed)).total()
        count["misplaced"] += sum(one != other for one, other in zip(stored, confirmed, strict=False))
    return count


@click.command(help=__doc__)
@click.option("--kills", default=200, type=click.IntRange(1, 2000))
@click.option("--phones", default=6, type=click.IntRange(1, 50))
def main(kills, phones):
    with TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        count = run(site, Path(folder), kills, phones)
    for what, number in reversed(count.items()):
        print(f"{number:>8,}  {what}")
    raise SystemExit(bool(count["lost"] + count["doubled"] + count["misplaced"]))


if __name__ == "__main__":
    main()
