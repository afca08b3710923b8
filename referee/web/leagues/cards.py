"""Totals from paper: one table's card, or a whole round's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flask import request
from wtforms import Field, SelectField
from wtforms.validators import Optional

from referee.leagues.matches import Match, Played
from referee.leagues.playing import Card
from referee.leagues.stored import StoredLeague
from referee.refusal import Refusal
from referee.rules.game import Result
from referee.store import groups
from referee.web.forms import DateField, Fields, Form, TextField
from referee.web.leagues.finding import seating
from referee.web.number_fields import TotalField
from referee.words import figure, listed

_DRAWN = "draw"


class Slot(NamedTuple):
    """A game of a match, counting from 1."""

    match: Match
    game: int

    @property
    def key(self) -> str:
        return f"t{self.match.number}-g{self.game}"

    @property
    def played(self) -> Played | None:
        return self.match.games[self.game - 1] if self.game <= len(self.match.games) else None

    @property
    def result(self) -> list[int | None] | None:
        """By side, once it is finished."""
        if not (self.played and self.played.sides):
            return None
        scores = self.match.scores[sum(bool(game.sides) for game in self.match.games[: self.game - 1])]
        return [
            next((each.total for each in scores if side[0] in each.side), None) for side in self.match.sides
        ]


class CardsForm(Form):
    """It only adds results. One that is already there is corrected on its game's sheet."""

    seated = TextField()
    sure = TextField()  # the unusual totals that the page has already asked about
    date = DateField("Played on", [Optional()])

    def __init__(self, stored: StoredLeague, matches: Sequence[Match]) -> None:
        self.stored, self.matches = stored, matches
        self.asked: set[str] = set()  # the slots whose totals do not say who won
        self.unusual: list[str] = []
        super().__init__(date=groups.tonight(stored.group))

    @staticmethod
    def slots(match: Match) -> list[Slot]:
        return [Slot(match, game) for game in range(1, max(match.needed, len(match.games)) + 1)]

    def fields(self) -> Fields:
        fields: Fields = {}
        for match in self.matches:
            labels = [self.stored.progress.label(side, match.round) for side in match.sides]
            winners = {"": "Choose", **{str(at): label for at, label in enumerate(labels)}, _DRAWN: "A draw"}
            for slot in self.slots(match):
                fields |= {f"{slot.key}-s{at}": TotalField(label) for at, label in enumerate(labels)}
                if request.form.get(f"{slot.key}-s0"):
                    fields[f"{slot.key}-won"] = SelectField("Who went out?", choices=winners, default="")
        return fields

    def boxes(self, slot: Slot) -> list[Field]:
        return [self[f"{slot.key}-s{at}"] for at in range(len(slot.match.sides))]

    def cards(self) -> list[Card] | None:
        """None if anything needs putting right, with every fault marked at once."""
        found = []
        self.validate()
        with self.refusals():
            if self.seated.data != seating(*(match.table for match in self.matches)):
                for box in (field for field in self if isinstance(field, TotalField)):
                    box.raw_data = box.data = None  # they were other people's totals
                raise Refusal("The tables were drawn again while that page was open, so nothing was saved.")
            if self.date.data and not 1900 <= self.date.data.year <= groups.tonight(self.stored.group).year:
                raise Refusal("Give a date from 1900 up to today.", field="date")
            found = [card for match in self.matches for card in self._cards_of(match)]
        return None if self.errors else found

    def _cards_of(self, match: Match) -> Iterator[Card]:
        blank = 0
        for slot in self.slots(match):
            boxes = self.boxes(slot)
            totals = [box.data for box in boxes if box.data is not None]
            if any(box.errors for box in boxes):
                continue
            if not totals:
                blank = blank or (0 if slot.played else slot.game)
            elif slot.result is not None:
                if slot.result != totals:
                    self.form_errors.append(
                        f"Table {match.number} has sent in a result meanwhile, so your "
                        f"{listed(map(figure, totals))} was not saved. Open the game if theirs is wrong."
                        + " Any other totals below have still to be saved."
                        * (len(self.matches) > 1)
                    )
            elif blank or len(totals) < len(boxes):
                box = next((box for box in boxes if box.data is None), boxes[0])
                box.errors = [f"Game {blank} comes first." if blank else "Give this total too."]
            else:
                self._query_unusual(boxes)
                if (winners := self._winners(slot, totals)) is not None:
                    yield Card(match, slot.game, Result(winners, tuple(totals)))

    def _query_unusual(self, boxes: list[Field]) -> None:
        """Once each, since 111 for 11 would decide a season."""
        for box in boxes:
            if abs(box.data) > self.stored.league.rules.usual_most:
                self.unusual.append(typed := f"{box.name}={box.data}")
                if typed not in self.sure.data.split():
                    box.errors = [f"{figure(box.data)} is a lot for this game. If it is right, save again."]

    def _winners(self, slot: Slot, totals: list[int]) -> tuple[int, ...] | None:
        """The top total, unless these rules let a lower one go out first. None if someone must say."""
        top = [side for side, total in enumerate(totals) if total == max(totals)]
        if self.stored.league.rules.top_total_won(totals):
            return () if len(top) > 1 else (top[0],)
        self.asked.add(slot.key)
        won = self[f"{slot.key}-won"]
        if won.errors or not won.data or (won.data == _DRAWN and len(top) < 2):
            won.errors = ["More than one side reached the target, so the totals do not say who won."]
            return None
        return () if won.data == _DRAWN else (int(won.data),)
