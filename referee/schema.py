"""Checking plain data against a type, with the complaint put in plain words."""

import re
from typing import Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from referee.refusal import Refusal
from referee.words import listed

T = TypeVar("T")

_ABOUT_A_NAME = {
    "Object contains unknown field": "there is no field called",
    "Object missing required field": "it needs the field",
}
_PLAIN = {
    "Invalid decimal string": "expected an amount such as 0.25",
    "Expected": "expected",
    r"\bint\b": "a whole number",
    r"\bstr\b": "text",
    r"\bbool\b": "true or false",
    r"\barray\b": "a list",
    r"\bobject\b": "{…}",
    r"\b(float|decimal)\b": "a decimal number",
    r" \| ": " or ",
    ">=": "of at least",
    "<=": "of at most",
    "`": "",
}


def convert(data: object, shape: type[T], where: str) -> T:
    try:
        return msgspec.convert(data, shape)
    except UnicodeError:
        raise Refusal(f"Cannot read {where}: it holds a broken character.") from None
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        field = re.split(r"[.\[`]", path.lstrip("."))[0]
        place = f"“{field}” in {where}" if field else where
        raise Refusal(f"Cannot read {place}: {_plain(cause, shape, field)}.", field=field or None) from None


def _plain(cause: str, shape: type, field: str) -> str:
    for jargon, plain in _ABOUT_A_NAME.items():
        if cause.startswith(jargon):
            return f"{plain} “{cause.removeprefix(jargon)[2:-1]}”"
    if cause.startswith("Invalid enum value"):
        return f"the choices are {listed(_choices(get_type_hints(shape).get(field)), 'or')}"
    for jargon, plain in _PLAIN.items():
        cause = re.sub(jargon, plain, cause)
    return cause


def _choices(hint: object) -> list[str]:
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return ["a number"] if hint is int else [choice for part in get_args(hint) for choice in _choices(part)]
