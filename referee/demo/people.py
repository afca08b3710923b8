"""The made-up group."""

from typing import NamedTuple


class Person(NamedTuple):
    name: str
    skill: float  # added to the chance of taking each point
    boldness: float  # added to what a hand looks worth
    turnout: float  # how often they come


# A player's id is their place here.
PEOPLE = (
    Person("Ann", 0.07, 0.00, 1.0),
    Person("Bob", -0.04, 0.10, 0.9),
    Person("Cal", 0.01, -0.06, 0.9),
    Person("Dee", 0.05, 0.04, 0.8),
    Person("Earl", -0.07, 0.07, 0.6),
    Person("Flo", 0.03, -0.09, 0.6),
    Person("Gus", -0.02, 0.02, 0.5),
    Person("Hattie", 0.08, -0.02, 0.4),
    Person("Inés", 0.00, 0.05, 0.4),
    Person("Jo", -0.05, -0.04, 0.3),
    Person("Kwame", 0.02, 0.08, 0.3),
    Person("Uncle Lou", -0.08, 0.14, 0.15),
)
NAMES = {player: person.name for player, person in enumerate(PEOPLE)}
