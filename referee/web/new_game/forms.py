"""Who sits where, in a new game or a rematch."""

from collections.abc import Sequence

from wtforms import HiddenField, StringField

from referee import limits
from referee.house_rules.questions import QUESTIONS, answered, first_questions, read
from referee.refusal import Refusal
from referee.rules.game import Game
from referee.rules.kinds import AnyRules
from referee.rules.reseating import dealer_after
from referee.store import games, groups, players, rosters
from referee.store.games import StoredGame
from referee.store.models import Group
from referee.web.forms import Fields, FlagField, Form, NumberField, Sent, TextField
from referee.web.number_fields import TotalField
from referee.web.page_rules import read_rules
from referee.web.table.forms import one_of
from referee.words import name_key

RECENT_GAMES = 8
PASSED_ON = "left"  # in place of the dealer's seat: whoever now sits on the last dealer's left


class SetUpForm(Form):
    """What the new-game page must know before it can lay out seats, and its buttons."""

    rules, after, ticket = TextField(), TextField(), TextField()
    choose, instead, as_well = FlagField(), StringField(), FlagField()

    def fields(self) -> Fields:
        return {f"first-{each.option}": TextField() for each in QUESTIONS if each.first}

    def chosen_rules(self, group: Group) -> AnyRules:
        """With the answers to a first game's questions, if the page asked them."""
        rules = read_rules(self.rules.data) if self.rules.data else groups.last_rules(group)
        sent = ((each, self[f"first-{each.option}"].data) for each in first_questions(rules))
        answers = {each.option: read(key) for each, key in sent if key in each.first}
        return answered(rules, answers) if answers else rules

    @property
    def kept(self) -> dict[str, str]:
        """What has been typed, to carry to another page and back."""
        carried = ("seat-", "start-", "rules", "dealer", "after")
        return {name: text for name, text in self.sent.items() if text and name.startswith(carried)}


class SeatingForm(Form):
    timezone = HiddenField()

    def __init__(self, sent: Sent, rules: AnyRules, last: StoredGame | None) -> None:
        self.rules, self.last = rules, last
        # Names typed before a game for fewer was chosen stay in view.
        self.typed = [seat + 1 for seat in range(limits.MOST_PLAYERS) if sent.get(f"seat-{seat}")]
        self.seats = range(max(*rules.players, *self.typed, 0))
        self.sides = rules.side_count(len(self.seats))
        super().__init__(sent)

    def fields(self) -> Fields:
        dealers = [(seat, seat) for seat in (*self.seats, *([PASSED_ON] if self.last else []))]
        fields: Fields = {f"seat-{seat}": TextField(f"Seat {seat + 1}") for seat in self.seats}
        fields |= {f"start-{side}": TotalField(f"Seat {side + 1}'s side") for side in range(self.sides)}
        return fields | {"dealer": one_of("Dealer", dealers)}

    def game(self, group: Group) -> Game:
        taken = [seat for seat in self.seats if self[f"seat-{seat}"].data.strip()]
        if self.sides < len(self.seats) or not taken:
            # Closing up a gap would change who partners whom.
            taken = list(range(max(taken, default=0) + 1))
        names = typed_names(group, self, taken)
        self.rules.check_players(len(names))
        ids = tuple(players.ids_for(group, names))
        if self.last and self["dealer"].data == PASSED_ON:
            spelt = players.names(ids)  # whatever was typed for them
            dealer = dealer_after(self.last.played.next_table, [spelt[player] for player in ids])
        else:
            chosen = int(self["dealer"].data or taken[-1])
            dealer = taken.index(chosen) if chosen in taken else len(taken) - 1
        sides = taken[: self.rules.side_count(len(taken))]
        for field in (self[f"start-{seat}"] for seat in range(self.sides) if seat not in sides):
            if field.data:
                raise Refusal("Nobody has this seat. Give it a name, or clear its total.", field=field.name)
        start = tuple(self[f"start-{seat}"].data or 0 for seat in sides)
        return Game(rules=self.rules, players=ids, first_dealer=dealer, start=start if any(start) else ())


class RematchForm(Form):
    swap, call_off = StringField(), StringField()
    dealer = NumberField()  # from the page, which may be showing a last hand that is still on its way


def typed_names(group: Group, form: Form, seats: Sequence[int]) -> list[str]:
    names: dict[str, str] = {}
    for seat in seats:
        field = f"seat-{seat}"
        try:
            name = players.typed_name(group, form[field].data)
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
    # Not replayed, since their records say who played.
    lately = [
        games.sound_record(game.row)
        for status in ("finished", "live")
        for game in games.latest(group, status, RECENT_GAMES, damaged_too=True)
    ]
    ids = [player for game in lately if game for player in game.everyone]
    place = {player: at for at, player in enumerate(dict.fromkeys(ids))}
    active = sorted(rosters.active(group), key=lambda player: place.get(player.id, len(place)))
    return [player.name for player in active]
