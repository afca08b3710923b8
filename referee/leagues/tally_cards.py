"""What is printed on the card that each entrant carries from table to table."""

from typing import NamedTuple

from referee.leagues.progress import Progress
from referee.words import listed


class CardLine(NamedTuple):
    """Blank where the round is not drawn yet."""

    table: str = ""
    partner: str = ""
    against: str = ""


def tally_cards(progress: Progress) -> dict[int, list[CardLine]]:
    """By entrant, a line for each round before any knockout."""
    league = progress.league
    cards = {entrant: [CardLine()] * league.length for entrant in range(len(league.entrants))}
    for at, drawn in enumerate(league.rounds[: league.length]):
        for entrant in drawn.out:
            cards[entrant][at] = CardLine("Bye")
        for number, table in enumerate(drawn.tables, 1):
            sides = league.sides_at(table)
            for side in sides:
                against = listed([progress.label(other, at + 1) for other in sides if other != side])
                for entrant in side:
                    partner = progress.players(tuple(each for each in side if each != entrant), at + 1)
                    cards[entrant][at] = CardLine(str(number), partner, against)
    return {entrant: cards[entrant] for entrant in league.present}
