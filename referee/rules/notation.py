"""What the game-file notation of every kind of deal is built from."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.refusal import Refusal
from referee.words import listed, name_key


class Seating:
    """Turns the names in a file into seats, and back."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)

    def seat(self, name: str) -> int:
        if name in self.names:
            return self.names.index(name)
        keys = [name_key(seated) for seated in self.names]
        if name_key(name) not in keys:
            raise Refusal(f"{name} is not at the table, where {listed(self.names)} sit.", player=name)
        return keys.index(name_key(name))

    def seat_or_none(self, name: str | None) -> int | None:
        return None if name is None else self.seat(name)

    def by_seat(self, numbers: Mapping[str, int]) -> dict[int, int]:
        found = {self.seat(name): number for name, number in numbers.items()}
        if len(found) < len(numbers):
            raise Refusal(f"{listed(numbers)} name one player twice.")
        return found

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.names[seat]

    def by_name(self, numbers: Mapping[int, int]) -> dict[str, int]:
        return {self.names[seat]: number for seat, number in numbers.items()}


def present(**fields: Any) -> dict[str, Any]:
    """The fields that have a value."""
    return {name: value for name, value in fields.items() if value is not None}
