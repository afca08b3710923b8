"""Bytes from a user's file, as text and as JSON."""

import json
from decimal import Decimal
from typing import Any

from referee import limits
from referee.refusal import Refusal
from referee.rules.kinds import AnyRules
from referee.rules.presets import make_rules

# Those that spreadsheets save in. The command line takes any that Python knows.
ENCODINGS = {
    "utf-8": "UTF-8",
    "macintosh": "Macintosh",
    "windows-1252": "Windows, Western",
    "windows-1250": "Windows, Central European",
    "windows-1251": "Windows, Cyrillic",
    "cp850": "MS-DOS",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
}


def read_text_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise Refusal(f"Its text is not in the encoding {encoding}.", field="encoding") from None


def read_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Bytes are not valid UTF-8 by accident, but a lone − or ♠ can score better as cp1252.
    match = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if match is None:
        raise Refusal("This is not a text file. Choose a spreadsheet (CSV or xlsx) or a game file.")
    return str(match)


def read_json(data: bytes) -> Any:
    if not data.strip():
        raise Refusal("The file is empty.")
    too_deep = Refusal(f"The file is nested more than {limits.JSON_DEPTH} levels deep.")
    try:
        value = json.loads(read_text(data), parse_float=_number, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"This is not JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, ArithmeticError):
        raise Refusal("The file holds a number too long to read.") from None
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise too_deep
    return value


def read_rules(text: str) -> AnyRules:
    """A preset's name, or house rules as JSON."""
    return make_rules(read_json(text.encode()) if text.startswith("{") else text)


def _number(text: str) -> int | Decimal:
    # Money must stay exact, and some programs write 3 as 3.0.
    number = Decimal(text)
    return int(number) if abs(number) <= limits.MOST_POINTS and number == int(number) else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(f"“{name}” is given twice in one place.")
        fields[name] = value
    return fields
