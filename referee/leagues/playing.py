"""What happens at a league's tables: a game begins, totals come in, someone sits in, time is called."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.leagues.matches import Match, Played
from referee.leagues.organising import check_open
from referee.leagues.stored import StoredLeague
from referee.refusal import Refusal
from referee.rules.entries import Takeover
from referee.rules.game import Game, Result
from referee.rules.options import Rules
from referee.rules.presets import options_of
from referee.rules.replay import replay
from referee.rules.state import State
from referee.store import calling_time, changes, games, groups, league_games, players
from referee.store.changes import Author
from referee.store.games import StoredGame
from referee.store.models import Role
from referee.words import figure


class Card(NamedTuple):
    """The result of one of a match's games, counting from 1, with its sides as they were drawn."""

    match: Match
    game: int
    result: Result


class UnderWay(NamedTuple):
    state: State[Rules]
    totals: list[int]  # with the sides as they were drawn, wherever they have sat


def game_of(stored: StoredLeague, played: Played) -> StoredGame:
    return _games(stored, [played.uid])[0]


def _games(stored: StoredLeague, uids: Sequence[str]) -> list[StoredGame]:
    rows = games.with_uids(stored.group, uids)
    return [StoredGame(rows[uid], stored.group) for uid in uids]


def _live(stored: StoredLeague, matches: Sequence[Match]) -> list[tuple[Match, StoredGame]]:
    """Without any game that is damaged."""
    playing = {match.live.uid: match for match in matches if match.live}
    return [(playing[game.row.uid], game) for game in _games(stored, list(playing)) if not game.damaged]


def under_way(stored: StoredLeague, matches: Sequence[Match]) -> dict[int, UnderWay]:
    """The games being played, by table."""
    found, progress = {}, stored.progress
    for match, game in _live(stored, matches):
        state, people = game.played.state, [progress.names[player] for player in progress.lineup(match)]
        count = len(match.sides)
        totals = [state.totals[_side_of(state, people, at, count)] for at in range(count)]
        found[match.number] = UnderWay(state, totals)
    return found


def _side_of(state: State[Rules], people: Sequence[str], drawn: int, count: int) -> int:
    ours = set(people[drawn::count])
    return max(state.sides, key=lambda side: (len(ours.intersection(state.names_of([side]))), side == drawn))


def start(stored: StoredLeague, match: Match, by: Author) -> StoredGame:
    """The table's next game, or the one that it is already playing."""
    if match.live:
        return game_of(stored, match.live)
    _check_room(stored, match, len(match.games) + 1)
    [game] = add_games(stored, [(match, _next_game(stored, match), groups.tonight(stored.group))])
    changes.note(game, by, f"Started at {_where(stored, match)}.", "past", None, None)
    return game


def enter_totals(stored: StoredLeague, cards: Sequence[Card], by: Author, date: datetime.date) -> None:
    """Each card is a new game, or takes the place of one that was begun on a phone."""
    new: list[tuple[Match, Game, datetime.date]] = []
    for match, number, result in cards:
        if number <= len(match.games):
            _finish_on_paper(stored, match, game_of(stored, match.games[number - 1]), result, by)
        else:
            _check_room(stored, match, len(match.games) + sum(each[0] is match for each in new) + 1)
            new.append((match, replace(_next_game(stored, match), result=result), date))
    for game, (match, *_) in zip(add_games(stored, new), new, strict=True):
        changes.note(game, by, f"Entered the totals of {_where(stored, match)}.", "past", None, None)


def add_games(stored: StoredLeague, new: Sequence[tuple[Match, Game, datetime.date]]) -> list[StoredGame]:
    """Store games, and point their tables at them. A game that was put away waits behind them."""
    progress = stored.progress
    league, uids = progress.league, [league_games.new_uid(stored.row) for _ in new]
    added = [
        games.NewGame(replay(game, progress.names), date, uid)
        for (_, game, date), uid in zip(new, uids, strict=True)
    ]
    games.add(stored.group, added)
    kept = {(match.round, match.number): [game.uid for game in match.games] for match, *_ in new}
    for (match, *_), uid in zip(new, uids, strict=True):
        (theirs := kept[match.round, match.number]).append(uid)
        in_order = tuple(dict.fromkeys((*theirs, *match.table.games)))
        league = league.with_table(match.round, match.number, replace(match.table, games=in_order))
    stored.save(league)
    return _games(stored, uids)


def substitute(stored: StoredLeague, match: Match, seat: int, name: str, by: Author) -> None:
    """For the rest of this round. Naming the regular player gives them their seat back."""
    progress = stored.progress
    check_open(league := progress.league)
    if match.done:
        raise Refusal("This table has finished. To change who played, correct the seats on the game's sheet.")
    regular, lineup = league.regulars_at(match.table)[seat], progress.lineup(match)
    [player] = players.ids_for(stored.group, [players.typed_name(stored.group, name)])
    name = players.names([player])[player]
    others = {*lineup[:seat], *lineup[seat + 1 :], *league.regulars_at(match.table)} - {regular}
    if name in map(progress.names.get, others):
        raise Refusal(f"{name} is already at this table.")
    for other in progress.round(match.round):
        # A weekly league's matches need not be played on one night.
        busy = other.number != match.number and other.awaited and (other.live or not league.weekly)
        if busy and name in map(progress.names.get, progress.lineup(other)):
            raise Refusal(f"{name} is at table {other.number}, which has not finished.")
    drawn = league.rounds[match.round - 1]
    subs = {due: sub for due, sub in drawn.subs.items() if due != regular}
    subs |= {} if name == progress.names[regular] else {regular: player}
    if match.live:
        _reseat(game_of(stored, match.live), progress.names[lineup[seat]], player, name, by)
    stored.save(league.with_round(match.round, replace(drawn, subs=subs)))


def call_time(stored: StoredLeague, round_number: int, by: Author, finish_deal: bool) -> int:
    """At each table of a round. Returns at how many. A game with nothing on its sheet is not ended at 0–0."""
    live = _live(stored, stored.progress.round(round_number))
    begun = [game for _, game in live if finish_deal or game.played.game.entries]
    return sum(calling_time.call_time(game, by, finish_deal or None) for game in begun)


def _reseat(game: StoredGame, leaving: str, player: int, name: str, by: Author) -> None:
    """Hands already played stay with whoever played them."""
    played, state = game.played, game.played.state
    seat = next((seat for seat in state.seats if state.name(seat) == leaving), None)
    if seat is None or name == leaving:
        return
    if played.game.entries:
        changed = played.between_deals(Takeover(seat=seat, player=player))
    else:
        changed = replace(played.game, players=(*state.seated[:seat], player, *state.seated[seat + 1 :]))
    changes.change(game, game.trial(changed), by, f"{name} took over {leaving}'s seat.")


def _next_game(stored: StoredLeague, match: Match) -> Game:
    """The first deal goes round the table from game to game."""
    lineup, names = stored.progress.lineup(match), stored.progress.names
    people: Mapping[str, int] = {names[player]: player for player in lineup}
    if twice := next((names[player] for player in lineup if people[names[player]] != player), None):
        raise Refusal(f"{twice} has two seats at this table. Put a substitute in one.")
    rules = stored.league.rules
    if (match.knockout or stored.league.draw == "ladder") and options_of(rules).get("level") == "draw":
        rules = replace(rules, level="extra_hand")  # somebody must go through
    return Game(rules=rules, players=tuple(lineup), first_dealer=len(match.games) % len(lineup))


def _check_room(stored: StoredLeague, match: Match, number: int) -> None:
    check_open(stored.league)
    if match.table.forfeit:
        raise Refusal(f"Table {match.number} was forfeited. A manager can take that back.")
    if number > match.needed:
        raise Refusal(f"Table {match.number} has finished {stored.progress.round_name(match.round).lower()}.")


def _finish_on_paper(
    stored: StoredLeague, match: Match, game: StoredGame, result: Result, by: Author
) -> None:
    """A phone can go flat, and its table finish on paper. Undo brings the hands back."""
    if game.row.status != "live":
        raise Refusal(f"Table {match.number} already has a result for that game.")
    if game.played.game.entries and by.role < Role.MANAGE and not changes.had_a_hand_in(game, by.phone):
        raise Refusal("Another phone is keeping this game's score. Finish it there, or ask a manager.")
    totals = ", ".join(map(figure, result.totals or ()))
    summary = f"Entered the totals of {_where(stored, match)}: {totals}."
    changes.change(game, game.trial(replace(_next_game(stored, match), result=result)), by, summary)


def _where(stored: StoredLeague, match: Match) -> str:
    return f"{stored.league.name}, {stored.progress.round_name(match.round).lower()}, table {match.number}"
