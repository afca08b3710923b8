"""Making a league of a spreadsheet's cards."""

import datetime

from msgspec.structs import replace

from referee import limits
from referee.import_export.spreadsheets.finished import fits, rules_to_fit
from referee.import_export.spreadsheets.reading import Cards, Reading, fingerprint
from referee.leagues.drawing import redrawn
from referee.leagues.progress import Progress
from referee.refusal import Refusal
from referee.store import group_extras
from referee.store.group_tables import Extras
from referee.store.group_tables.leagues import ExtraLeague
from referee.store.group_tables.players import Person
from referee.store.league_record import Draw, Entrant, League, Round
from referee.words import counted, name_key


def add_tournament(reading: Reading, sheet: Cards, had: Extras, tonight: datetime.date) -> None:
    """It is known by its names and totals, so the same cards are not added twice."""
    told = sorted((sorted(map(name_key, card.players)), str(card.totals)) for card in sheet.cards)
    uid, had = fingerprint(told)[:12], had + reading.extras
    if same := next((each for each in had.leagues if each.uid == uid), None):
        reading.remarks.append(f"{sheet.place}: these cards are already here, as {same.name}.")
        return
    names = [name for card in sheet.cards for name in card.players]
    league = _league(reading, sheet, names, tonight)
    people = tuple(Person(name) for name in names if name_key(name) not in reading.names)
    offered = Extras(players=people, leagues=(ExtraLeague.of(uid, league, dict(enumerate(names))),))
    added, remarks = group_extras.lacking(had, offered)
    reading.extras += added
    reading.remarks += remarks
    played = counted(sum(bool(each.cards) for each in league.rounds), league.word)
    reading.remarks.append(
        f"{sheet.place}: read as the cards of “{league.name}”, {len(sheet.cards)} entrants over {played}. "
        "They do not say who met whom, so they count in its own standings, and not on the Season tab."
    )
    if any(name_key(each.name) == name_key(league.name) for each in had.leagues):
        reading.remarks.append(f"Another league is called {league.name}. If this mends it, remove that one.")


def _league(reading: Reading, sheet: Cards, names: list[str], tonight: datetime.date) -> League:
    """Finished, unless its last columns are still blank: then those rounds are drawn."""
    cards = sheet.cards
    if len(cards) < 2:
        raise Refusal("A tournament needs the cards of at least two players or teams.")
    columns = [
        {entrant: total for entrant, total in enumerate(column) if total is not None}
        for column in zip(*(card.totals for card in cards), strict=True)
    ]
    if len(columns) > limits.MOST_ROUNDS:
        raise Refusal(f"A league can have at most {limits.MOST_ROUNDS} rounds.")
    rounds = tuple(Round((), cards=column) for column in columns if column)
    to_come = next(count for count, column in enumerate(reversed(columns)) if column)
    size, seats = len(cards[0].players), min(len(cards), 4)
    in_pairs = size == 1 and seats == 4 and fits(reading.usual, 4, 2)
    draw: Draw = "round_robin" if size > 1 else "partners" if in_pairs else "solo"
    table = [card.players for card in cards[: 2 if size > 1 else seats]]
    league = League(
        name=sheet.title,
        began=tonight,
        rules=reading.usual if in_pairs else rules_to_fit(table, reading.usual, named=False),
        draw=draw,
        entrants=tuple(Entrant(tuple(map(names.index, card.players)), card.team) for card in cards),
        length=len(rounds) + to_come,
        weekly=sheet.weekly,
        table_size=seats,
        rounds=rounds,
    )
    if to_come:
        return redrawn(league, range(1, len(rounds) + 1))
    return replace(league, champion=Progress(league, lambda _: {}, dict(enumerate(names))).leaders)
