"""A league as it is kept: who entered, who sits where in each round, and the uids of the games they played.

It holds no score but those of imported cards, which name no table.
A season of teams and a night of changing partners differ only in how they are drawn.
An entrant is known by its place in `entrants`, which never changes. Rounds and tables count from 1.
"""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.kinds import AnyRules
from referee.words import listed

Draw = Literal["round_robin", "partners", "ladder", "solo"]
Unit = Literal["$", "€", "£"]
UNITS = get_args(Unit)
RankBy = Literal["total", "average", "wins"]
Side = tuple[int, ...]  # the entrants who share a total: one team, one player, or partners for a round


class Entrant(Struct, frozen=True, omit_defaults=True):
    players: tuple[int, ...]  # ids
    name: str = ""  # a team's own; without one it goes by its players'
    away: bool = False  # left out of the rounds still to be drawn


class Table(Struct, frozen=True, omit_defaults=True):
    seats: tuple[int, ...]  # entrants, clockwise
    games: tuple[str, ...] = ()  # uids. The first that are not put away count
    forfeit: tuple[int, ...] = ()  # the entrants who give up the games not played
    postponed: bool = False


class Round(Struct, frozen=True, omit_defaults=True):
    tables: tuple[Table, ...]
    out: tuple[int, ...] = ()  # who has a bye
    subs: dict[int, int] = {}  # a player's id, to the id of who sits in for them
    cards: dict[int, int] = {}  # imported totals by entrant, in a round that has no tables


class League(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    began: datetime.date
    rules: AnyRules  # of the games still to start
    draw: Draw
    entrants: tuple[Entrant, ...]
    length: int  # the rounds that count in the standings; any after them are the knockout's
    weekly: bool = False  # whether a round is called a week
    games: int = 1  # at each table in a round
    table_size: int = 4  # of solo tables
    rank_by: RankBy = "total"
    bye: int | None = None  # points a game; none for the entrant's average
    walkover: int | None = None  # likewise, when opponents forfeit
    rounds: tuple[Round, ...] = ()  # a ladder's and a knockout's only as far as they have been played
    tie_order: tuple[int, ...] = ()  # entrants whom the manager has put ahead of any level with them
    seeds: tuple[Side, ...] = ()  # of the knockout, best first
    planned: int = 0  # the length before the knockout was drawn
    cut: tuple[Round, ...] = ()  # the rounds whose place it took, kept in case it is called off
    champion: Side = ()  # recorded when the league is finished
    fee: Decimal | None = None  # what each entrant pays
    unit: Unit = "$"
    split: tuple[int, ...] = ()  # percentages of the fees, by place

    @property
    def word(self) -> str:
        return "week" if self.weekly else "round"

    @property
    def follows_results(self) -> bool:
        """Whether its next round is drawn from the results so far."""
        return self.draw == "ladder" or bool(self.seeds)

    @property
    def of_teams(self) -> bool:
        return len(self.entrants[0].players) > 1

    @property
    def in_pairs(self) -> bool:
        """Whether it is the draw that makes partners."""
        return self.draw in ("partners", "ladder") and not self.of_teams

    @property
    def seats(self) -> int:
        """Entrants at a table, before any knockout."""
        return 4 if self.in_pairs else self.table_size if self.draw == "solo" else 2

    @property
    def present(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.away]

    @property
    def everyone(self) -> set[int]:
        """Every player id that it holds."""
        subs = {player for each in self.rounds + self.cut for pair in each.subs.items() for player in pair}
        return subs.union(*(entrant.players for entrant in self.entrants))

    @property
    def game_uids(self) -> list[str]:
        return [uid for each in self.rounds for table in each.tables for uid in table.games]

    def name_of(self, side: Side, names: Mapping[int, str]) -> str:
        called = (
            each.name or listed(map(names.get, each.players), "&")
            for each in map(self.entrants.__getitem__, side)
        )
        return listed(called, "and" if self.of_teams else "&")

    def regulars_at(self, table: Table) -> list[int]:
        """The player due in each seat, clockwise. A team's players sit across from each other."""
        teams = [self.entrants[entrant].players for entrant in table.seats]
        return [player for turn in zip(*teams, strict=True) for player in turn]

    def sides_at(self, table: Table) -> tuple[Side, ...]:
        count = 2 if self.in_pairs else len(table.seats)
        return tuple([table.seats[side::count] for side in range(count)])

    def with_round(self, number: int, changed: Round) -> "League":
        return replace(self, rounds=(*self.rounds[: number - 1], changed, *self.rounds[number:]))

    def with_table(self, round_number: int, number: int, changed: Table) -> "League":
        was = self.rounds[round_number - 1]
        tables = (*was.tables[: number - 1], changed, *was.tables[number:])
        return self.with_round(round_number, replace(was, tables=tables))

    def with_players(self, ids: Mapping[int, int]) -> "League":
        """The same league with its players known by other ids."""
        entrants = [replace(each, players=tuple(ids[p] for p in each.players)) for each in self.entrants]
        rounds, cut = (
            tuple(replace(r, subs=dict(sorted((ids[p], ids[s]) for p, s in r.subs.items()))) for r in some)
            for some in (self.rounds, self.cut)
        )
        return replace(self, entrants=tuple(entrants), rounds=rounds, cut=cut)

    def without_knockout(self) -> "League":
        rounds, length = self.rounds[: self.length] + self.cut, self.planned or self.length
        return replace(self, rounds=rounds, length=length, seeds=(), planned=0, cut=())
