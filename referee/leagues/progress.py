"""Where a league stands: its record read beside its games. Nothing here touches the database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from referee.leagues.drawing import following
from referee.leagues.matches import Match, Names, Played, matches_of
from referee.leagues.standings import Line, seeds, standings
from referee.refusal import Refusal
from referee.store.league_record import League, Side
from referee.words import listed

Reader = Callable[[list[str]], Mapping[str, Played]]  # of the games with these uids

_STAGES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}


class Seat(NamedTuple):
    partners: list[str]
    opponents: list[str]
    substitute: str  # who has this person's seat, if anyone


class Progress:
    """`league` is the one given, with a ladder's or a knockout's next round drawn from the results so far.

    A round's games are read when it is first asked about, so most pages need not read the whole season.
    """

    def __init__(self, league: League, read: Reader, names: Names) -> None:
        self.league, self.names, self._read = league, names, read
        self._known: dict[int, list[Match]] = {}
        if league.follows_results:
            self._follow_the_results()

    def _follow_the_results(self) -> None:
        league, rounds = self.league, self.rounds
        while len(rounds) > (league.length if league.seeds else 0) and not any(m.begun for m in rounds[-1]):
            del self._known[len(rounds)], rounds[-1]  # so that it follows a correction
        if league.seeds and len(rounds) == league.length and all(m.done for each in rounds for m in each):
            lines = standings(league, rounds, league.length)
            league = replace(league, seeds=seeds(league, lines, len(league.seeds)))
        ahead = following(league, rounds)
        self.league = replace(league, rounds=(*league.rounds[: len(rounds)], *([ahead] if ahead else [])))

    def _rounds(self, numbers: Sequence[int]) -> list[list[Match]]:
        if unread := {n: self.league.rounds[n - 1] for n in numbers if n not in self._known}:
            uids = [uid for each in unread.values() for table in each.tables for uid in table.games]
            played = self._read(uids) if uids else {}
            self._known |= {number: matches_of(self.league, number, played, self.names) for number in unread}
        return [self._known[number] for number in numbers]

    @property
    def last(self) -> int:
        """The last round that is drawn."""
        return len(self.league.rounds)

    @property
    def rounds(self) -> list[list[Match]]:
        return self._rounds(range(1, self.last + 1))

    @property
    def matches(self) -> Iterator[Match]:
        return (match for each in self.rounds for match in each)

    def round(self, number: int) -> list[Match]:
        if not 1 <= number <= self.last:
            raise Refusal(f"There is no draw for {self.league.word} {number}.")
        return self._rounds([number])[0]

    def match(self, round_number: int, number: int) -> Match:
        if not 1 <= number <= len(tables := self.round(round_number)):
            raise Refusal(f"{self.round_name(round_number)} has no table {number}.")
        return tables[number - 1]

    @cached_property
    def fixed(self) -> set[int]:
        """The rounds that a new draw leaves alone."""
        begun = {match.round for match in self.matches if match.begun or match.table.postponed}
        return begun | self._on_cards

    @cached_property
    def _on_cards(self) -> set[int]:
        return {number for number, each in enumerate(self.league.rounds, 1) if each.cards}

    @cached_property
    def current(self) -> int:
        """The round that the room is playing or waiting for. A stray match does not move it."""
        first = self.league.length + 1 if self.league.seeds else 1
        reached = next(filter(self._is_reached, range(self.last, first, -1)), first)
        waiting = (n for n in range(reached, self.last + 1) if any(m.awaited for m in self.round(n)))
        return next(waiting, self.last)

    def _is_reached(self, number: int) -> bool:
        matches = self.round(number)
        return 2 * sum(bool(match.games) for match in matches) > len(matches)

    @cached_property
    def latest(self) -> int:
        """The round that is "this week" in the standings, or 0 before any result."""
        return next(filter(self._has_come, range(min(self.current, self.league.length), 0, -1)), 0)

    def _has_come(self, number: int) -> bool:
        """Neither a forfeit known ahead nor a match played early brings a week on."""
        matches = self.round(number)
        if number in self._on_cards:
            return True
        if number < self.current or not any(match.awaited for match in matches):
            return any(match.scores or match.table.forfeit for match in matches)
        before = [game.date for match in self.round(number - 1) for game in match.games] if number > 1 else []
        dates = [game.date for match in matches for game in match.games if game.sides]
        return bool(dates) and max(dates) >= min(before or dates)

    @cached_property
    def standings(self) -> list[Line]:
        return standings(self.league, self.rounds[: self.league.length], self.latest)

    def standings_after(self, number: int) -> list[Line]:
        """Counting no later round."""
        return standings(self.league, self.rounds[: min(number, self.league.length)], number)

    @cached_property
    def over(self) -> bool:
        """Whether there is nothing left to play."""
        counted = self.rounds[-1] if self.league.seeds else self.matches
        return all(match.done for match in counted)

    @property
    def leaders(self) -> Side:
        """Who has won the knockout, or without one, who is top."""
        if self.league.seeds:
            return self.rounds[-1][0].winners if self.over else ()
        return tuple(line.entrant for line in self.standings if line.rank == 1)

    def hangs_on(self, number: int) -> bool:
        """Whether a correction in this round could change pairings that are drawn and not begun."""
        later = self.league.follows_results and self.last > number
        return later and not any(match.begun for match in self.round(self.last))

    def open_to(self, entrant: int) -> list[Match]:
        """What an entrant has still to play: any left from earlier rounds, this round's, and the next."""
        theirs = [match for match in self.matches if entrant in match.table.seats and not match.done]
        theirs = [match for match in theirs if match.knockout or not self.league.seeds]
        later = [match for match in theirs if match.round > self.current]
        return [match for match in theirs if match.round <= self.current] + later[:1]

    def byes_for(self, entrant: int) -> list[int]:
        """The rounds that an entrant sits out before they next play."""
        playing = (match.round for match in self.open_to(entrant) if match.round >= self.current)
        rounds = () if self.over else range(self.current, next(playing, self.last + 1))
        return [number for number in rounds if entrant in self.league.rounds[number - 1].out]

    def listed_as(self, person: str) -> int | None:
        """A player's own place on the list."""
        entrants = enumerate(self.league.entrants)
        return next((n for n, each in entrants if person in map(self.names.get, each.players)), None)

    def entrant_of(self, person: str) -> int | None:
        """Whom a player plays for now. A substitute goes back to their own place when that table is done."""
        subs, own = self.league.rounds[self.current - 1].subs, self.listed_as(person)
        covered = [self.listed_as(self.names[p]) for p, sub in subs.items() if self.names[sub] == person]
        playing = {
            entrant for match in self.round(self.current) if not match.done for entrant in match.table.seats
        }
        return next(
            (each for each in covered if each in playing), covered[0] if covered and own is None else own
        )

    def missing_at(self, match: Match) -> list[int]:
        """Those marked away whose seats are still waiting for them."""
        entrants = self.league.entrants
        away = [each for each in match.table.seats if entrants[each].away and match.awaited]
        return [each for each in away if {*self.lineup(match)} & {*entrants[each].players}]

    def lineup(self, match: Match) -> list[int]:
        """The player to sit in each seat."""
        subs = self.league.rounds[match.round - 1].subs
        return [subs.get(player, player) for player in self.league.regulars_at(match.table)]

    def seat_of(self, match: Match, entrant: int, person: str) -> Seat:
        """Who is with, and who against, someone who plays for an entrant."""
        people, count = [self.names[player] for player in self.lineup(match)], len(match.sides)
        ours = next(at for at, side in enumerate(match.sides) if entrant in side)
        theirs = self.league.entrants[entrant].players
        # Someone whose seat a substitute has is told of their partners, not of the substitute.
        due = [self.names[p] if p in theirs else "" for p in self.league.regulars_at(match.table)]
        partners = [
            name
            for name, owner in list(zip(people, due, strict=True))[ours::count]
            if person not in (name, owner)
        ]
        sitting_in = next(
            (name for name, owner in zip(people, due, strict=True) if name != owner == person), ""
        )
        return Seat(partners, [name for seat, name in enumerate(people) if seat % count != ours], sitting_in)

    def name(self, *entrants: int) -> str:
        """'Aces High', 'Ed & Fran'."""
        return self.league.name_of(entrants, self.names)

    def players(self, side: Side, round_number: int = 0) -> str:
        """'Ray & Lil (sub)', as they sit in a round."""
        subs = self.league.rounds[round_number - 1].subs if round_number else {}
        due = [player for entrant in side for player in self.league.entrants[entrant].players]
        return listed((f"{self.names[subs[p]]} (sub)" if p in subs else self.names[p] for p in due), "&")

    def label(self, side: Side, round_number: int) -> str:
        """A side as the room knows it: a team by its name, and anyone else by who is in the seats."""
        return self.name(*side) if self.league.entrants[side[0]].name else self.players(side, round_number)

    def stage(self, number: int) -> str:
        """'After week 3 of 10', for standings that count up to that round."""
        playing = number and not self.league.champion and any(m.awaited for m in self.round(number))
        when = "During" if playing else "After" if number else "Before"
        return f"{when} {self.league.word} {number or 1} of {self.league.length}"

    def round_name(self, number: int) -> str:
        """'Week 6', 'Semi-finals'."""
        if number <= self.league.length or not self.league.seeds:
            return f"{self.league.word.capitalize()} {number}"
        stage = number - self.league.length
        return _STAGES.get((len(self.league.seeds) - 1).bit_length() - stage + 1, f"Knockout round {stage}")
