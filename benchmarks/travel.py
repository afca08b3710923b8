"""Taking a big group along, and what travels afterwards. Both copies run in this Python.

python -m benchmarks.travel [--games 5000]
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.demo.filling import fill
from referee.web.app import create_app
from tests.support.servers import close
from tests.support.travel import ANN_MAKES, Copy, games_in, pocket_app


def report(what, work):
    began = time.process_time()
    parcels = work()
    took, games = time.process_time() - began, sum(len(games_in(each)) for each in parcels)
    click.echo(f"{what:44} {games:6,} games {sum(map(len, parcels)) / 1000:9,.1f} kB {took:7.2f} s of CPU")


@click.command()
@click.option("--games", default=5000)
def main(games):
    with TemporaryDirectory() as scratch:
        (blank := Path(scratch, "blank")).mkdir()
        home = Copy(create_app(Path(scratch, "home")))
        with home.store() as group:
            for _ in fill(group, games, seed=1):
                pass
        with pocket_app(blank, Path(scratch, "cabin"), "cabin") as cabin:

            def by_file(sender, to):
                to.land(file := sender.file(to))
                return [file]

            def by_link():
                cabin.carried.clear()
                cabin.get_a_signal()
                return cabin.carried

            report("The whole group, by file", lambda: by_file(home, cabin))
            for _ in range(3):
                cabin.play(*[ANN_MAKES] * 6)
            report("Three cabin games, by file", lambda: by_file(cabin, home))
            cabin.link_to(home)
            report("Then given a link", by_link)
            cabin.play(*[ANN_MAKES] * 6)
            report("One cabin game, by link", by_link)
            report("Nothing new, by link", by_link)
        close(home.app)


if __name__ == "__main__":
    main()
