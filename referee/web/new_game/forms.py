"""Names typed into seats, for a new game or to put an old one right."""

from collections.abc import Sequence
from typing import Any

from wtforms import StringField
from wtforms.form import BaseForm

from referee.refusal import Refusal
from referee.store import games, players, rosters
from referee.store.models.groups import Group
from referee.web.number_fields import TotalField
from referee.words import name_key

RECENT_GAMES = 8


def seat_fields(seats: int) -> dict[str, Any]:
    return {f"seat-{seat}": StringField(f"Seat {seat + 1}") for seat in range(seats)}


def total_field(label: str) -> TotalField:
    return TotalField(label)


def typed_names(group: Group, form: BaseForm, seats: Sequence[int]) -> list[str]:
    names: dict[str, str] = {}
    for seat in seats:
        field = f"seat-{seat}"
        try:
            name = players.typed_name(group, form[field].data or "")
        except Refusal as refusal:
            raise Refusal(refusal.message, field=field) from None
        if name_key(name) in names:
            first = names[name_key(name)]
            raise Refusal(
                f"{first} already has a seat. If this is another {first}, add an initial.", field=field
            )
        names[name_key(name)] = name
    return list(names.values())


def regulars(group: Group) -> list[str]:
    """The names to offer, those who played lately first."""
    lately = [*games.latest(group, "finished", RECENT_GAMES), *games.latest(group, "live", RECENT_GAMES)]
    recent = {player for game in lately for player in games.read_record(game.row.record).everyone}
    return [
        player.name for player in sorted(rosters.active(group), key=lambda player: player.id not in recent)
    ]
