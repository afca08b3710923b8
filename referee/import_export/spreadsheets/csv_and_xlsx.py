"""CSV files and workbooks as rows of text, within the limits."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from referee import limits
from referee.refusal import Refusal

_SEPARATORS = ",;\t|"
_CHUNK = 2**20
_EXCELS_COLUMNS = 16_384

Wanted = Callable[[tuple[str, ...]], bool]  # whether to read on, given a sheet's first row


class Row(Struct, frozen=True, array_like=True):
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(Struct, frozen=True):
    sheet: str  # empty for a CSV file
    rows: tuple[Row, ...]  # without the empty ones; none if the sheet was not wanted


def too_many_cells() -> Refusal:
    return Refusal(f"An import's spreadsheets can span at most {limits.IMPORT_CELLS:,} cells, even empty.")


def cells_in_csv(data: bytes) -> int:
    """Near enough, and without reading it."""
    return max(map(data.count, _SEPARATORS.encode())) + data.count(b"\n")


class _Budget:
    """Counts what a file's sheets have used between them."""

    def __init__(self) -> None:
        self.rows = self.scanned = 0

    def rows_of(self, lines: Iterable[Sequence[object]]) -> Iterator[Row]:
        for number, values in enumerate(lines, 1):
            # Empty rows and cells cost time too, and a tiny workbook can claim billions.
            self.scanned += len(values) + 1
            if self.scanned > limits.IMPORT_CELLS:
                raise too_many_cells()
            cells = [_text(value) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            if any(cells[: limits.IMPORT_COLUMNS]) and len(cells) > limits.IMPORT_COLUMNS:
                raise Refusal(f"Row {number} has more than {limits.IMPORT_COLUMNS} columns.")
            self.rows += 1
            if self.rows > limits.IMPORT_ROWS + 1:
                raise Refusal(f"A spreadsheet can have at most {limits.IMPORT_ROWS:,} rows. Split it in two.")
            yield Row(number, tuple(cells[-limits.IMPORT_COLUMNS :]))


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("\0", "").replace("\ufeff", "").replace("\u200b", "").strip()


def read_csv(text: str, wanted: Wanted) -> list[Table]:
    text = re.sub(r"\A\W?sep=.\W*?(?=[\r\n])", "", text)
    return _table("", _Budget().rows_of(_lines(text)), wanted)


def _lines(text: str) -> Iterator[list[str]]:
    # The empty line added at the end comes out as one, unless an open quote has swallowed it.
    lines = io.StringIO(text + "\n\n", newline="")
    reader = csv.reader(lines, delimiter=_separator(text), skipinitialspace=True)
    number, cells = 0, list[str]()
    try:
        for cells in reader:
            number += 1
            yield cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a cell that is too long, or a quote that is never closed."
        ) from None
    if cells:
        raise Refusal(f"Row {number} has a quote that is never closed.")


def _separator(text: str) -> str:
    """The one that cuts the first lines into the most columns, the same number each time."""

    def evenness(separator: str) -> int:
        lines = text[:20_000].splitlines()
        rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 50)
        widths = [len(row) - 1 for row in rows]
        return max((width * widths.count(width) ** 2 for width in widths), default=0)

    return max(_SEPARATORS, key=evenness)


def _table(sheet: str, rows: Iterator[Row], wanted: Wanted) -> list[Table]:
    first = next(rows, None)
    if first is None:
        return []
    return [Table(sheet, (first, *rows) if wanted(first.cells) else ())]


def read_workbook(data: bytes, wanted: Wanted) -> list[Table]:
    from openpyxl import load_workbook

    budget, tables = _Budget(), []
    try:
        _measure(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                # The size that a sheet claims for itself is often wrong.
                sheet.reset_dimensions()
                tables += _table(sheet.title, budget.rows_of(sheet.iter_rows(values_only=True)), wanted)
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part happens to raise
        raise Refusal("This workbook is damaged. Open it, save it again as .xlsx and try that.") from None
    return tables


def _measure(book: zipfile.ZipFile) -> None:
    """openpyxl holds a whole row, and all of a workbook's texts, before it hands over the first cell."""
    check_unpacked_size(book, limits.WORKBOOK_BYTES)
    cells = texts = 0
    for name in book.namelist():
        if "sharedstrings" in name.casefold():
            for chunk in _chunks(book, name):
                texts += _elements(chunk, "si")
                if texts > limits.WORKBOOK_TEXTS:
                    raise Refusal(f"A workbook can hold at most {limits.WORKBOOK_TEXTS:,} different texts.")
        elif "worksheets/" in name.casefold():
            for chunk in _chunks(book, name):
                here = _elements(chunk, "c")
                if here > _EXCELS_COLUMNS * (_elements(chunk, "row") + 1):
                    raise Refusal(f"A row has more than {limits.IMPORT_COLUMNS} columns.")
                cells += here
                if cells > limits.IMPORT_CELLS:
                    raise too_many_cells()


def _chunks(book: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with book.open(name) as part:
        while chunk := part.read(_CHUNK):
            yield chunk


def _elements(xml: bytes, name: str) -> int:
    return len(re.findall(rb"<(?:\w+:)?%b[\s/>]" % name.encode(), xml))


def check_unpacked_size(archive: zipfile.ZipFile, most: int) -> None:
    if sum(part.file_size for part in archive.infolist()) > most:
        raise Refusal(f"Unpacked, this file is more than {most >> 20} MB.")
