"""What a group has besides its games: its players' standing, seasons, saved rules and own rulings.

An import only ever adds these. Where the group has its own of the same name, that one stays.
"""

import datetime
import secrets
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import delete, select

from referee import limits
from referee.rules.kinds import AnyRules
from referee.store import checksums, games, groups, players, saved_rules, seasons
from referee.store.db import db
from referee.store.models.games import GameRow
from referee.store.models.groups import Group, Player
from referee.store.models.own_rulings import OwnRuling
from referee.store.models.saved_rules import SavedRules
from referee.store.models.seasons import Season
from referee.words import counted, name_key

T = TypeVar("T")


class Extra(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Person(Extra, frozen=True):
    name: str
    guest: bool = False
    retired: bool = False
    merged_with: str | None = None


class NamedSeason(Extra, frozen=True):
    name: str
    first: datetime.date
    last: datetime.date | None = None


class NamedRules(Extra, frozen=True):
    name: str
    rules: AnyRules


class ExtraRuling(Extra, frozen=True):
    kind: str
    question: str
    answer: str
    date: datetime.date
    topic: str | None = None
    game: str | None = None  # the id in its game file
    hand: int | None = None  # a place in that file's hands, from 1

    @property
    def words(self) -> tuple[str, str, str]:
        return self.kind, self.question, self.answer


class Extras(Extra, frozen=True):
    players: tuple[Person, ...] = ()
    seasons: tuple[NamedSeason, ...] = ()
    saved_rules: tuple[NamedRules, ...] = ()
    own_rulings: tuple[ExtraRuling, ...] = ()
    timezone: str | None = None
    last_rules: AnyRules | None = None

    @property
    def counts(self) -> list[str]:
        """['2 seasons', '1 own ruling']"""
        merged = sum(person.merged_with is not None for person in self.players)
        counts = {
            "player": len(self.players) - merged,
            "merged name": merged,
            "season": len(self.seasons),
            "saved rule set": len(self.saved_rules),
            "own ruling": len(self.own_rulings),
        }
        return [counted(count, noun) for noun, count in counts.items() if count]

    def goes_by(self) -> dict[str, str]:
        """By the key of each merged name, the name at the end of its chain of merges."""
        step = {name_key(each.name): each.merged_with for each in self.players if each.merged_with}
        ends = dict(step)
        for _ in range(len(step).bit_length()):
            ends = {key: ends.get(name_key(name), name) for key, name in ends.items()}
        return ends

    def __add__(self, other: "Extras") -> "Extras":
        return Extras(
            self.players + other.players,
            self.seasons + other.seasons,
            self.saved_rules + other.saved_rules,
            self.own_rulings + other.own_rulings,
            self.timezone or other.timezone,
            self.last_rules or other.last_rules,
        )


def take(group: Group, *, with_hands: bool = True) -> Extras:
    """Without what is `damaged`. Finding the rulings' hands is too slow to do under the write lock."""
    everyone = sorted(players.every(group), key=lambda player: player.id)
    names: dict[int | None, str] = {player.id: player.name for player in everyone}
    rulings = db.session.execute(
        select(OwnRuling, GameRow)
        .outerjoin(GameRow, (GameRow.id == OwnRuling.game_id) & ~GameRow.deleted)
        .where(OwnRuling.group_id == group.id)
        .order_by(OwnRuling.id)
    )
    return Extras(
        tuple(Person(each.name, each.guest, each.retired, names.get(each.merged_with)) for each in everyone),
        tuple(
            NamedSeason(each.name, each.first, each.last)
            for each in reversed(seasons.every(group))
            if checksums.is_sound(Season, each)
        ),
        tuple(NamedRules(*saved) for saved in saved_rules.every(group)),
        tuple(
            ExtraRuling(
                own.kind,
                own.question,
                own.answer,
                own.date,
                own.topic,
                game.uid if game else None,
                _place(own, game) if with_hands else None,
            )
            for own, game in rulings
            if checksums.is_sound(OwnRuling, own)
        ),
        group.timezone if checksums.is_sound(Group, group) else None,
        groups.remembered_rules(group),
    )


def damaged(group: Group) -> list[str]:
    """A sentence for each damaged row."""
    parts: dict[Any, str] = {
        Player: "A player's name is damaged, and may be misspelt.",
        Season: "A season is damaged, and is left out.",
        SavedRules: "A set of saved rules is damaged, and is left out.",
        OwnRuling: "One of the group's own rulings is damaged, and is left out.",
    }
    found = [
        sentence
        for model, sentence in parts.items()
        for row in db.session.scalars(select(model).where(model.group_id == group.id))
        if not checksums.is_sound(model, row)
    ]
    if not checksums.is_sound(Group, group):
        found.append("The group's own settings are damaged, and its time zone is left out.")
    return found


def _place(ruling: OwnRuling, game: GameRow | None) -> int | None:
    """Where the ruling's hand comes in its game's file, from 1."""
    if game is None or ruling.hand is None:
        return None
    stored = games.StoredGame(game, db.session.get_one(Group, game.group_id))
    if stored.damaged:
        return None
    entries, at = stored.played.game.entries, stored.played.game.place_of(ruling.hand)
    return at + 1 if at is not None else len(entries) + 1 if ruling.hand == stored.deal_in_play() else None


def _hand_at(place: int | None, row: GameRow, group: Group) -> int | None:
    """The id of the line at that place in the game as it is stored."""
    if place is None or (game := games.sound_record(row)) is None:
        return None
    if 0 < place <= len(game.entries):
        return game.entries[place - 1].id or place
    stored = games.StoredGame(row, group)
    return stored.deal_in_play() if place == len(game.entries) + 1 and not stored.damaged else None


def lacking(had: Extras, offered: Extras) -> tuple[Extras, list[str]]:
    """What an import would add, and a remark on each thing that it would not."""
    remarks = []

    def new(ours: Sequence[T], theirs: Sequence[T], name: Callable[[T], str], what: str) -> list[T]:
        known = {name_key(name(each)): each for each in ours}
        for each in theirs:
            if known.setdefault(name_key(name(each)), each) != each:
                remarks.append(f"The group already has {what} called {name(each)}, which stays as it is.")
        return list(known.values())[len(ours) :]

    def fitting(added: list[T], room: int, what: str) -> tuple[T, ...]:
        if len(added) > room:
            remarks.append(f"Left out {counted(len(added) - room, what)}: the group can keep no more.")
        return tuple(added[:room])

    people = new(had.players, offered.players, lambda each: each.name, "a player")
    named = new(had.seasons, offered.seasons, lambda each: each.name, "a season")
    saved = new(had.saved_rules, offered.saved_rules, lambda each: each.name, "saved rules")
    said: dict[Hashable, ExtraRuling] = {ruling.words: ruling for ruling in offered.own_rulings}
    for ruling in had.own_rulings:
        said.pop(ruling.words, None)
    rulings: tuple[ExtraRuling, ...] = ()
    for kind in dict.fromkeys(ruling.kind for ruling in said.values()):
        room = limits.MOST_OWN_RULINGS - sum(ruling.kind == kind for ruling in had.own_rulings)
        rulings += fitting([ruling for ruling in said.values() if ruling.kind == kind], room, "own ruling")
    added = Extras(
        tuple(people),
        fitting(named, limits.MOST_SEASONS - len(had.seasons), "season"),
        fitting(saved, limits.MOST_SAVED_RULES - len(had.saved_rules), "saved rule set"),
        tuple(ruling for ruling in said.values() if ruling in rulings),
        None if had.timezone else offered.timezone,
        None if had.last_rules else offered.last_rules,
    )
    return added, remarks


def add(group: Group, offered: Extras) -> Extras:
    """Returns what was new."""
    added, _ = lacking(take(group, with_hands=False), offered)
    _add_players(group, added)
    for season in added.seasons:
        seasons.save(group, season.name, season.first, season.last)
    for saved in added.saved_rules:
        saved_rules.save(group, saved.name, saved.rules)
    for ruling in added.own_rulings:
        game = games.with_uid(group, ruling.game) if ruling.game else None
        words = {name: getattr(ruling, name) for name in ("kind", "topic", "question", "answer", "date")}
        where = {"game_id": game.id, "hand": _hand_at(ruling.hand, game, group)} if game else {}
        db.session.add(OwnRuling(slug=secrets.token_hex(6), group_id=group.id, **words, **where))
    if added.timezone:
        groups.set_timezone(group, added.timezone)
    if added.last_rules:
        groups.remember_rules(group, added.last_rules)
    return added


def _add_players(group: Group, added: Extras) -> None:
    players.ids_for(group, [person.name for person in added.players])
    named, ends = {player.name_key: player for player in players.every(group)}, added.goes_by()
    for person in added.players:
        player: Player = named[name_key(person.name)]
        player.guest, player.retired = person.guest, person.retired
        # They are new, so the merge has no games to move.
        if person.merged_with and (end := named.get(name_key(ends[player.name_key]))):
            player.merged_with = named[name_key(person.merged_with)].id
            player.merged_into = end.merged_into or end.id


def unchanged(group: Group, added: Extras) -> Extras:
    """Those of an import's extras that the group still has just as they came."""
    now = take(group, with_hands=False)
    words = {ruling.words for ruling in now.own_rulings}
    return Extras(
        tuple(person for person in added.players if person in now.players),
        tuple(season for season in added.seasons if season in now.seasons),
        tuple(saved for saved in added.saved_rules if saved in now.saved_rules),
        tuple(ruling for ruling in added.own_rulings if ruling.words in words),
    )


def remove(group: Group, going: Extras) -> None:
    """All but the players, whom other games may name."""
    keys = [name_key(season.name) for season in going.seasons]
    db.session.execute(delete(Season).where(Season.group_id == group.id, Season.name_key.in_(keys)))
    for saved in going.saved_rules:
        saved_rules.remove(group, saved.name)
    words = {ruling.words for ruling in going.own_rulings}
    for own in db.session.scalars(select(OwnRuling).where(OwnRuling.group_id == group.id)).all():
        if (own.kind, own.question, own.answer) in words:
            db.session.delete(own)
