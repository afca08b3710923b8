"""`referee rules`: list the presets, or print one's rule book."""

from collections.abc import Iterator
from textwrap import fill

import click

from referee.house_rules.questions import other_names
from referee.import_export.text import read_rules
from referee.rules.cards import card_name
from referee.rules.presets import PRESETS
from referee.rulings.book.contents import Book, rule_book
from referee.rulings.book.parts import Cards, player_counts
from referee.words import listed

WIDTH = 79


@click.command("rules")
@click.argument("key", nargs=-1)
def command(key: tuple[str, ...]) -> None:
    """List the games, or print the rule book of one.

    KEY is a game's key or any of its names, such as setback or 10 point; or house rules as in a game file.
    """
    click.echo("\n".join(_book(rule_book(read_rules(" ".join(key)))) if key else _index()))


def _index() -> Iterator[str]:
    column = max(map(len, PRESETS)) + 2
    for key, preset in PRESETS.items():
        heading = f"{preset.name}. {player_counts(preset.rules)}. {preset.rules.goal}."
        yield _hanging(key.ljust(column), heading)
        also = f" Also called {listed(other_names(preset), 'or')}." if other_names(preset) else ""
        yield _hanging(" " * column, preset.about + also)


def _book(book: Book) -> Iterator[str]:
    yield f"{book.title}\n{'=' * len(book.title)}\n{book.preset.about}"
    for section in book.sections:
        yield f"\n{section.title}"
        for picture in section.pictures:
            yield _hanging("  ", picture.caption)
            yield from map(_cards, picture.rows)
        yield from (_hanging("  - ", f"{name}: {meaning}") for name, meaning in section.terms)
        yield from (_hanging("  - ", line) for line in section.lines)
    yield f"\n{fill(book.source, WIDTH)}"


def _cards(row: Cards) -> str:
    names = {card: card_name(card).removeprefix("the ").replace(" ", "-") for card in row.cards}
    cards = " ".join(f"[{name}]" if card in row.marked else name for card, name in names.items())
    return _hanging(f"    {row.label}: " if row.label else "    ", cards)


def _hanging(start: str, text: str) -> str:
    return fill(text, WIDTH, initial_indent=start, subsequent_indent=" " * len(start), break_on_hyphens=False)
