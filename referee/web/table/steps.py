"""The table page holds every step of a deal, and shows one at a time."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from referee.web.forms import Form


def when(form: Form, name: str, values: Iterable[object]) -> Markup:
    """Shown only while a field of #deal has one of these values; static/js/when.js keeps it so."""
    shown_for = tuple(map(str, values))
    return _attributes(name, shown_for, form[name].data in shown_for)


@lru_cache(maxsize=1024)
def _attributes(name: str, values: tuple[str, ...], shown: bool) -> Markup:
    return Markup(' data-when="{} {}"{}').format(name, " ".join(values), "" if shown else " hidden")
