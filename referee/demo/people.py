"""The made-up group."""

from typing import NamedTuple


class MadeUpPlayer(NamedTuple):
    name: str
    skill: float  # added to the chance of taking each point
    boldness: float  # added to what a hand looks worth
    turnout: float  # how often they come


# A player's id is their place here.
PEOPLE = (
    MadeUpPlayer("Ann", 0.07, 0.00, 1.0),
    MadeUpPlayer("Bob", -0.04, 0.10, 0.9),
    MadeUpPlayer("Cal", 0.01, -0.06, 0.9),
    MadeUpPlayer("Dee", 0.05, 0.04, 0.8),
    MadeUpPlayer("Earl", -0.07, 0.07, 0.6),
    MadeUpPlayer("Flo", 0.03, -0.09, 0.6),
    MadeUpPlayer("Gus", -0.02, 0.02, 0.5),
    MadeUpPlayer("Hattie", 0.08, -0.02, 0.4),
    MadeUpPlayer("Inés", 0.00, 0.05, 0.4),
    MadeUpPlayer("Jo", -0.05, -0.04, 0.3),
    MadeUpPlayer("Kwame", 0.02, 0.08, 0.3),
    MadeUpPlayer("Uncle Lou", -0.08, 0.14, 0.15),
)
NAMES = {player: person.name for player, person in enumerate(PEOPLE)}
