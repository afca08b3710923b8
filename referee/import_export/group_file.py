"""The file in an export that holds all but the games; docs/import-export.md describes it."""

import re
from typing import Annotated, Any
from zoneinfo import available_timezones

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from referee import limits
from referee.import_export.text import read_json
from referee.refusal import Refusal
from referee.rules.kinds import KINDS
from referee.rules.presets import make_rules, options_of
from referee.schema import convert
from referee.store.group_extras import ExtraRuling, Extras, NamedRules, NamedSeason, Person
from referee.words import clean_name, clean_text, name_key

FORMAT = 1
NAME = "group.pitchgroup"  # not .json, so that *.json is the game files


class _Rules(Struct, forbid_unknown_fields=True):
    name: str
    rules: dict[str, Any]


class _File(Struct, forbid_unknown_fields=True):
    pitch_referee_group: int
    timezone: str | None = None
    last_rules: dict[str, Any] | None = None
    players: tuple[Person, ...] = ()
    seasons: Annotated[tuple[NamedSeason, ...], Meta(max_length=limits.MOST_SEASONS)] = ()
    saved_rules: Annotated[tuple[_Rules, ...], Meta(max_length=limits.MOST_SAVED_RULES)] = ()
    own_rulings: Annotated[
        tuple[ExtraRuling, ...], Meta(max_length=limits.MOST_OWN_RULINGS * len(KINDS))
    ] = ()


def is_group_file(data: bytes) -> bool:
    return bool(re.match(rb'\W*"pitch_referee_group"', data[:100]))


def write_group_file(extras: Extras) -> bytes:
    last = options_of(extras.last_rules) if extras.last_rules else None
    saved = tuple(_Rules(each.name, options_of(each.rules)) for each in extras.saved_rules)
    file = _File(FORMAT, extras.timezone, last, extras.players, extras.seasons, saved, extras.own_rulings)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read_group_file(data: bytes) -> Extras:
    if len(data) > limits.GAME_FILE_BYTES:
        raise Refusal(f"A group file can be at most {limits.GAME_FILE_BYTES >> 20} MB.")
    given = convert(read_json(data), dict[str, Any], "the group file")
    if isinstance(number := given.get("pitch_referee_group"), int) and number > FORMAT:
        raise Refusal("This file is from a newer release. Upgrade Pitch Referee to open it.")
    file = convert(given, _File, "the group file")
    extras = Extras(
        tuple(map(_person, file.players)),
        tuple(map(_season, file.seasons)),
        tuple(NamedRules(clean_name(each.name), make_rules(each.rules)) for each in file.saved_rules),
        tuple(map(_ruling, file.own_rulings)),
        file.timezone,
        make_rules(file.last_rules) if file.last_rules else None,
    )
    if file.timezone and file.timezone not in available_timezones():
        raise Refusal(f"There is no time zone called “{file.timezone[:60]}”.")
    _check_merges(extras)
    return extras


def _person(person: Person) -> Person:
    merged_with = clean_name(person.merged_with) if person.merged_with else None
    return replace(person, name=clean_name(person.name), merged_with=merged_with)


def _season(season: NamedSeason) -> NamedSeason:
    name = clean_name(season.name)
    if season.last and season.last < season.first:
        raise Refusal(f"The season {name} ends before it starts.")
    return replace(season, name=name)


def _ruling(ruling: ExtraRuling) -> ExtraRuling:
    question = clean_text(ruling.question, limits.QUESTION_LENGTH, "A ruling's question")
    answer = clean_text(ruling.answer, limits.NOTE_LENGTH, "A ruling's answer")
    if ruling.kind not in KINDS or not (question and answer):
        raise Refusal("A ruling needs a question, an answer and a kind of game that the referee knows.")
    if ruling.hand is not None and not 0 < ruling.hand <= limits.MOST_ENTRIES + 1:
        raise Refusal(f"The ruling on “{question}” is about a hand that no game can have.")
    topic, game = (clean_text(text or "", 100, "An id") or None for text in (ruling.topic, ruling.game))
    return replace(ruling, question=question, answer=answer, topic=topic, game=game)


def _check_merges(extras: Extras) -> None:
    keys, ends = {name_key(person.name) for person in extras.players}, extras.goes_by()
    if len(keys) < len(extras.players):
        raise Refusal("A player is listed twice.")
    for person in extras.players:
        if person.merged_with and name_key(person.merged_with) not in keys:
            raise Refusal(f"{person.name} is merged with {person.merged_with}, who is not listed.")
        if person.merged_with and name_key(ends[name_key(person.name)]) in ends:
            raise Refusal(f"The merges that start at {person.name} go round in a circle.")
