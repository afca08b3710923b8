"""Each line of a sheet has six addresses, which differ from the next line's only in its id."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import url_for

_ANY_ID = 987654321


def once_for_all_lines() -> Callable[..., str]:
    """A `url_for` for one drawing of a sheet. Building each address afresh took a third of the time."""

    @cache
    def parts(endpoint: str, **values: Any) -> tuple[str, str, str]:
        return url_for(endpoint, **values).rpartition(str(_ANY_ID))

    def address(endpoint: str, /, **values: Any) -> str:
        if (name := "line" if "line" in values else "hand") not in values:
            return url_for(endpoint, **values)
        before, _, after = parts(endpoint, **values | {name: _ANY_ID})
        return f"{before}{values[name]}{after}"

    return address
