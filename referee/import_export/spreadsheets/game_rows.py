"""Which rows are games, and which are titles, totals, notes, byes and games that were not finished."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from referee.import_export.dates import readings
from referee.import_export.spreadsheets.cells import is_blank, number
from referee.import_export.spreadsheets.csv_and_xlsx import Row
from referee.import_export.spreadsheets.dating import Dating
from referee.import_export.spreadsheets.row_reader import RowReader
from referee.refusal import Refusal

_SUMMARY = re.compile(
    r"(?i)((grand|season|sub|running)\W?)?((\w+ )?totals?|sum|averages?|avg|wins|losses|games (won|played))"
    r"( (wins|points|games|scores?))?\W*"
)
_NOT_FINISHED = re.compile(r"(?i)abandoned|unfinished|in progress|cancell?ed|postponed|void|not played|dnf")


def game_rows(
    rows: Iterable[RowReader], dating: Dating, passed_over: Callable[[Row, str], None]
) -> Iterator[RowReader]:
    """`passed_over` is told of each row that is left out, and why."""
    sums: Counter[int] = Counter()
    for above, cells in enumerate(rows):
        row, told = cells.row, cells.results
        numbers = {column: n for column, cell in told.items() if (n := number(cell)) is not None}
        date, alone = dating.own(row), sum(map(bool, row.cells)) == 1
        dated = bool(readings(date, 2000))
        adds_up = above > 2 and bool(told) and all(numbers.get(column) == sums[column] for column in told)
        if not dated and (adds_up or _is_labelled_total(cells)):
            if told:
                passed_over(row, "it is not a game")
        elif alone and not dated:
            passed_over(row, "it is not a game")
        elif not alone and not all(map(is_blank, row.cells)):
            sums.update(numbers)
            if reason := _why_no_game(cells):
                passed_over(row, reason)
            else:
                yield cells


def split_games(rows: Iterable[RowReader]) -> dict[int, Refusal]:
    """By their numbers, rows that may be the two halves of one game."""
    split = {}
    for upper, lower in pairwise(rows):
        first, second = upper.row.number, lower.row.number
        if second == first + 1 and upper.runs_on_to(lower):
            message = f"Rows {first} and {second} may be one game, with the partners underneath."
            split[first] = split[second] = Refusal(f"{message} Put each game on one row.")
    return split


def _is_labelled_total(cells: RowReader) -> bool:
    labels = (cells.row.cell(at) for at, column in enumerate(cells.layout.columns) if column.role != "note")
    return any(map(_SUMMARY.fullmatch, labels))


def _why_no_game(cells: RowReader) -> str | None:
    if _NOT_FINISHED.fullmatch(cells.text("status")):
        return "it was not finished"
    if not cells.results:
        return "it has no players or scores"
    if _NOT_FINISHED.fullmatch(cells.text("winner")) and not cells.text("id"):
        return "it was not finished"
    head_to_head = len(cells.layout.sides) < 3 and "named" not in cells.layout.places
    if head_to_head and any(map(cells.is_bye, cells.results.values())):
        return "it is a bye"
    return None
