"""Sparing Flask and Jinja the work that they would repeat at every drawing of a page."""

import re
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2.ext import Extension
from jinja2.runtime import Context

_OF_A_GAME = {"slug", "game", "action", "filename"}  # arguments of an address that nobody types


def keeping_addresses(app: Flask) -> Callable[..., str]:
    """A `url_for` that keeps those of a game's pages: the table has twenty, and each is slow to build."""
    kept = lru_cache(maxsize=2048)(lambda _root, endpoint, **values: app.url_for(endpoint, **values))

    def url_for(endpoint: str, /, **values: Any) -> str:
        lasting = endpoint[0] != "." and values.keys() <= _OF_A_GAME
        return kept(request.script_root, endpoint, **values) if lasting else app.url_for(endpoint, **values)

    return url_for


class DirectCalls(Context):
    """Jinja asks at every call whether the function wants the template's context, and none here does."""

    def call(
        self, called: Any, /, *args: Any, _block_vars: Any = None, _loop_vars: Any = None, **named: Any
    ) -> Any:
        return called(*args, **named)


class SharedGlobals(Environment):
    """Jinja gives each template a ChainMap of globals, and walks it slowly at every import of a macro."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return super().make_globals(d) if d else self.globals


class Unindented(Extension):
    """A template's indentation is for its reader, and would be sent to every phone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n +", "\n", source)
