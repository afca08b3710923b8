"""Every ruling as it is written in wording/, before it is fitted to a table."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from referee.rules.kinds import KINDS

Source = Literal["preset", "custom", "foster", "wikipedia", "ours"]


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`answer` and `ours` are Jinja templates over a table's options and its kind's `facts`."""

    id: str
    kind: str
    title: str
    answer: str
    elsewhere: str
    source: Source = "preset"
    ours: str = ""  # the part that no source settles
    in_play: str = "true"  # a Jinja expression: whether the matter can arise at a table
    options: tuple[str, ...] = ()  # the house rules that decide it
    see: tuple[str, ...] = ()


def read_toml(*folder: str) -> Iterator[tuple[str, Any]]:
    """The top-level keys of one folder's data files, in order."""
    for path in sorted(Path(__file__).parent.joinpath(*folder).glob("*.toml")):
        yield from tomllib.loads(path.read_text("utf-8")).items()


@cache
def catalogue() -> dict[str, Wording]:
    return {
        key: msgspec.convert({**table, "id": key, "kind": kind}, Wording)
        for kind in KINDS
        for key, table in read_toml("wording", kind)
    }


def ids_of(kind: str) -> list[str]:
    return [key for key, wording in catalogue().items() if wording.kind == kind]
