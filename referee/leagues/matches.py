"""What has happened at each table, and which entrant each side's total belongs to."""

import datetime
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from referee.store.league_record import League, Round, Side, Table

Names = Mapping[int, str]  # by player id. Merged players share one, so a name is a person


class Seated(Struct, gc=False):
    """One side of a finished game."""

    people: set[str]
    total: int | None
    won: bool
    drew: bool


class Played(Struct, gc=False):
    """A game that is neither deleted nor abandoned."""

    uid: str
    slug: str
    date: datetime.date
    sides: list[Seated]  # none while it is being played


class Score(Struct, gc=False):
    side: Side
    total: int | None
    won: bool
    drew: bool


class Match(Struct):
    """One table in one round."""

    round: int
    number: int
    table: Table
    sides: tuple[Side, ...]  # as drawn
    games: list[Played]
    scores: list[list[Score]]  # of each finished game
    due: int  # games, unless a knockout's are level
    knockout: bool

    @property
    def live(self) -> Played | None:
        return next((game for game in self.games if not game.sides), None)

    @property
    def begun(self) -> bool:
        return bool(self.games or self.table.forfeit)

    @property
    def needed(self) -> int:
        """A knockout plays on until one side is ahead."""
        if self.knockout and len(self.scores) >= self.due and self._form(0) == self._form(1):
            return len(self.scores) + 1
        return self.due

    @property
    def done(self) -> bool:
        return bool(self.table.forfeit) or len(self.scores) >= self.needed

    @property
    def awaited(self) -> bool:
        """Whether its round cannot end without it."""
        return not (self.done or self.table.postponed)

    @property
    def winners(self) -> Side:
        """By games won, then points. If those are level too, the side in the first seat."""
        return self.sides[max(range(len(self.sides)), key=self._form)]

    @property
    def moving_up(self) -> list[int]:
        """On a ladder. Each goes by their own result, since they may not have partnered as drawn."""
        form = {each: self._form(at, each) for at, side in enumerate(self.sides) for each in side}
        return sorted(form, key=form.__getitem__, reverse=True)[: len(self.sides[0])]

    def totals(self, side: Side) -> list[int | None]:
        """In each finished game."""
        return [score.total for score in self._scores_of(side)]

    def _scores_of(self, side: Side) -> list[Score]:
        return [score for game in self.scores for score in game if side[0] in score.side]

    def _form(self, at: int, entrant: int | None = None) -> tuple[bool, int, int]:
        side = self.sides[at]
        scores = self._scores_of(side if entrant is None else (entrant,))
        there = set(side).isdisjoint(self.table.forfeit)
        return there, sum(score.won for score in scores), sum(score.total or 0 for score in scores)


def matches_of(league: League, number: int, played: Mapping[str, Played], names: Names) -> list[Match]:
    """Those of one round."""
    drawn = league.rounds[number - 1]
    found = [[played[uid] for uid in table.games if uid in played] for table in drawn.tables]
    matches = [
        Match(number, at, table, league.sides_at(table), [], [], league.games, number > league.length)
        for at, table in enumerate(drawn.tables, 1)
    ]
    if not any(found):
        return matches
    people = _people(league, drawn, names)
    moved = cache(lambda: _moved(drawn, found, people))  # seldom asked
    for match, games in zip(matches, found, strict=True):
        expected = [{name for entrant in side for name in people[entrant]} for side in match.sides]
        for game in games:
            if len(match.games) == match.needed:
                break  # any more were put away and brought back, or decided a tie that is no more
            match.games.append(game)
            if len(game.sides) == len(expected) and all(map(_is_among, game.sides, expected)):
                match.scores.append(list(map(_score, match.sides, game.sides)))
            elif game.sides:
                sides = _reseated(game, match, people, moved(), league.of_teams)
                match.scores.append(list(map(_score, sides, game.sides)))
    return matches


def _score(side: Side, seated: Seated) -> Score:
    return Score(side, seated.total, seated.won, seated.drew)


def _moved(drawn: Round, found: Sequence[list[Played]], people: list[set[str]]) -> list[int]:
    """Who changed places with others. If a stranger has their seat, it still plays for them."""
    tables = [
        (missing, there)
        for table, games in zip(drawn.tables, found, strict=True)
        if (there := {name for game in games for side in game.sides for name in side.people})
        and (missing := [entrant for entrant in table.seats if people[entrant].isdisjoint(there)])
    ]
    moved = [each for missing, _ in tables for each in missing if any(people[each] & at for _, at in tables)]
    while True:
        unreplaced = []
        for missing, there in tables:
            arrived = sum(bool(people[each] & there) for each in moved)
            unreplaced += [each for each in missing if each in moved][arrived:]
        if not unreplaced:
            return moved
        moved = [each for each in moved if each not in unreplaced]


def _is_among(side: Seated, people: set[str]) -> bool:
    return side.people <= people


def _people(league: League, drawn: Round, names: Names) -> list[set[str]]:
    """Who may be playing for each entrant."""
    subs = drawn.subs
    return [
        {names[who] for p in entrant.players for who in (p, subs.get(p, p))} for entrant in league.entrants
    ]


def _reseated(
    game: Played, match: Match, people: list[set[str]], moved: list[int], teams: bool
) -> list[Side]:
    """A total follows its people, even from another table. A stranger plays for whoever is missing."""
    places = [
        (side, who)
        for side, seated in enumerate(game.sides)
        for who in ([seated.people] if teams else [{name} for name in sorted(seated.people)])
    ]
    here = match.table.seats
    claims = [
        (-len(who & people[entrant]), entrant not in here, entrant not in _drawn(match, side), place, entrant)
        for place, (side, who) in enumerate(places)
        for entrant in (*here, *moved)
        if entrant in here or who <= people[entrant]
    ]
    taken: dict[int, int] = {}
    for *_, place, entrant in sorted(claims):
        if place not in taken and entrant not in taken.values():
            taken[place] = entrant
    return [
        tuple(sorted(entrant for place, entrant in taken.items() if places[place][0] == side))
        for side in range(len(game.sides))
    ]


def _drawn(match: Match, side: int) -> Side:
    return match.sides[side] if side < len(match.sides) else ()
