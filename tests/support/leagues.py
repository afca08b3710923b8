"""A league on a scratch server, run through the store."""

import secrets
from contextlib import contextmanager

from msgspec.structs import replace

from referee.leagues import organising, playing, stored
from referee.leagues.entry_list import read_list
from referee.rules.game import Result
from referee.rules.presets import make_rules
from referee.store import games, groups
from tests.support.stored import author, change

TEAMS = [
    "Aces High: Ed & Fran",
    "Jokers: Otto & Peg",
    "The Smudges: Ray & Sal",
    "Low Riders: Vic & Walt",
    "Set Again: Gil & Hank",
    "Jack Pot: Mel & Dot",
    "Off Jacks: Ida & Joe",
]


def people(count):
    return [f"Player {number}" for number in range(count)]


class League:
    def __init__(self, site, lines, rules="partnership", name="Tuesday League", **settings):
        self.site, self.uid = site, secrets.token_hex(6)
        self.url = f"/leagues/{self.uid}"
        with site.store() as group:
            entered = read_list("\n".join(lines))
            organising.create(group, self.uid, entered, make_rules(rules), name=name, **settings)

    @contextmanager
    def open(self):
        with self.site.store() as group:
            yield stored.find(group, self.uid)

    @property
    def progress(self):
        with self.open() as league:
            list(league.progress.matches)  # read while the store is open
            return league.progress

    def do(self, action, *arguments, **more):
        with self.open() as league:
            return action(league, *arguments, **more)

    def at(self, round_number, table, action, *arguments, **more):
        with self.open() as league:
            return action(league, league.progress.match(round_number, table), *arguments, **more)

    def start(self, round_number, table):
        return self.at(round_number, table, playing.start, author()).row.slug

    def result(self, round_number, table, *totals):
        """Of the table's next game, which the top total wins. Returns its slug."""
        with self.open() as league:
            match = league.progress.match(round_number, table)
            card = playing.Card(match, len(match.games) + 1, top_wins(totals))
            playing.enter_totals(league, [card], author(), groups.tonight(league.group))
            return league.progress.match(round_number, table).games[-1].slug

    def play(self, round_number, totals=lambda match: (21, 10 + match.number)):
        """Every game that the round still needs."""
        with self.open() as league:
            cards = [
                playing.Card(match, game + 1, top_wins(totals(match)))
                for match in league.progress.round(round_number)
                if not match.done
                for game in range(len(match.games), match.needed)
            ]
            playing.enter_totals(league, cards, author(), groups.tonight(league.group))

    def seats(self, round_number):
        return [match.table.seats for match in self.progress.round(round_number)]

    def lines(self):
        """By entrant."""
        return {line.entrant: line for line in self.progress.standings}

    def totals(self):
        return {entrant: line.total for entrant, line in self.lines().items() if line.total}


def turn_round(site, slug):
    """The other side won."""
    with site.store():
        game = games.find(slug)
        change(game, replace(game.played.game, result=Result((1,), game.played.state.totals[::-1])))


def top_wins(totals):
    winners = () if totals.count(max(totals)) > 1 else (totals.index(max(totals)),)
    return Result(winners, tuple(totals))
