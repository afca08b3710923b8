"""A file's tables as games: which of them hold results, and which are passed over."""

from collections.abc import Iterator, Sequence

from referee.exchange.dates import day_is_first, is_year
from referee.exchange.sheets.block import Block
from referee.exchange.sheets.cells import shown
from referee.exchange.sheets.choices import Doubt
from referee.exchange.sheets.dating import Dating
from referee.exchange.sheets.deciding import Candidate, decide_all
from referee.exchange.sheets.finished import names_a_game
from referee.exchange.sheets.layout import find_layouts
from referee.exchange.sheets.reading import Reading
from referee.exchange.sheets.tables import Table
from referee.rules.words import listed
from referee.store.jobs import Job


def read_tables(reading: Reading, key: str, name: str, tables: Sequence[Table]) -> Job[list[Candidate]]:
    """`key` tells this file from the others of the same import."""
    blocks = [
        Block(
            reading,
            f"{key}.{index}",
            f"{name}, sheet {shown(table.sheet)}" if len(tables) > 1 else name,
            table.sheet,
            layout,
            rows,
            Dating(layout, rows, table.sheet),
        )
        for index, table in enumerate(tables)
        for layout, rows in find_layouts(table.rows, reading.choices.columns)
    ]
    day_first = reading.choices.day_first
    if day_first is None:
        day_first = day_is_first(text for block in blocks for text, _ in block.dating.written.values())
    for block in blocks:
        block.dating.settle(day_first, reading.choices.year)
    accounts = (account for block in _of_results(reading, blocks) for account in block.accounts())
    return (yield from decide_all(accounts, reading, name))


def _of_results(reading: Reading, blocks: Sequence[Block]) -> Iterator[Block]:
    readable = [block for block in blocks if block.layout.readable]
    dated = any(block.dating.by_day for block in readable)
    for block in blocks:
        layout, place = block.layout, block.place
        reading.layouts.append((place, layout))
        of_games = block.dating.by_day or is_year(block.sheet) or names_a_game(block.sheet, reading.saved)
        if dated and "named" in layout.places and not of_games:
            reading.remarks.append(f"{place}: passed over, since figures with no dates are likely totals.")
        elif layout.readable:
            yield block
        elif readable and not ("date" in layout.places and len(block.rows) > 1):
            reading.remarks.append(f"{place}: passed over, since it has no games.")
        elif not block.rows or not layout.columns:
            message = "There are no rows of games under a heading."
            reading.doubt(Doubt(key=block.key, place=place, message=message))
        else:
            labels = listed(shown(column.label) for column in layout.columns[:12])
            message = f"Cannot tell who played and who won from the columns {labels}."
            reading.doubt(Doubt(key=block.key, place=place, message=message, field="columns"))
