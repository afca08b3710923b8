"""Finding a table's heading row, and the role of each column from its heading and what is under it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, zip_longest

from msgspec import Struct

from referee import limits
from referee.import_export.dates import readings
from referee.import_export.spreadsheets.cells import is_blank, is_number, score_line
from referee.import_export.spreadsheets.csv_and_xlsx import Row
from referee.import_export.spreadsheets.headers import ROLES, is_opponent, read_heading, words_of
from referee.import_export.spreadsheets.roles import guess_roles
from referee.words import name_key

_TITLE_ROWS = 20
_SAMPLE_ROWS = 200
_FIRST_ROWS = _TITLE_ROWS + _SAMPLE_ROWS


class Column(Struct, frozen=True):
    heading: str
    label: str  # the heading, made unique
    role: str
    sample: str
    chosen: bool = False  # whether a person gave it its role


class Layout(Struct, frozen=True, dict=True):
    columns: tuple[Column, ...]
    start: int  # the first row under the headings
    places: dict[str, list[int]]  # the columns of each role
    sides: dict[int, str]  # each side's number, and what its heading calls it

    @cached_property
    def has_opponents(self) -> bool:
        """A league that heads its columns Team and Opponent may list each game once for each side."""
        return len(self.sides) > 1 and any(is_opponent(column.heading) for column in self.columns)

    @cached_property
    def has_own_total_only(self) -> bool:
        return self.has_opponents and {role for role in self.places if "score" in role} == {"score1"}

    @cached_property
    def has_one_side(self) -> bool:
        """Whether a game has a row for each player or side, with a date or a round to tie them together."""
        has = self.places.keys()
        others = {"loser", "players", "named", "score", "score2"} & has
        return list(self.sides) == [1] and not others and bool({"date", "round"} & has)

    @cached_property
    def result_columns(self) -> list[int]:
        """Those that say who played, and what they scored."""
        roles = ("side", "score", "winner", "loser", "named", "players")
        return [at for at, column in enumerate(self.columns) if column.role.startswith(roles)]

    @property
    def numbers_hands(self) -> bool:
        unused = (words_of(c.heading) for c in self.columns if c.role in ("ignore", "named") and not c.chosen)
        return any(words in (["hand"], ["deal"], ["hand", "no"]) for words in unused)

    @property
    def readable(self) -> bool:
        """Whether it says who played and how it came out."""
        has = self.places.keys()
        scored = any(role.startswith("score") for role in has)
        return (
            len(self.places.get("named", ())) > 1
            or {"winner", "loser"} <= has
            or (
                (len(self.sides) > 1 or "players" in has or self.has_one_side)
                and (scored or bool({"winner", "loser", "result", "result2"} & has))
            )
        )


def find_layouts(rows: Sequence[Row], chosen: Mapping[str, str]) -> Iterator[tuple[Layout, Sequence[Row]]]:
    """Each heading with its rows. A sheet may start again lower down, for a new season or new players."""
    first = _find_layout(rows[:_FIRST_ROWS], chosen)
    fixed = [
        (i, name_key(c.heading)) for i, c in enumerate(first.columns) if c.heading and c.role != "ignore"
    ]
    again = [
        index
        for index in range(first.start, len(rows))
        if any(name_key(rows[index].cell(column)) == heading for column, heading in fixed[:1])
        and not _holds_results(rows[index])
        and (first.columns[fixed[0][0]].role == "date" or rows[index].cells == rows[first.start - 1].cells)
    ]
    for start, end in pairwise([0, *again, len(rows)]):
        whole = (start, end) == (0, len(rows)) and end <= _FIRST_ROWS
        layout = first if whole else _find_layout(rows[start:end], chosen)
        if end > start + layout.start or not again:
            yield layout, rows[start + layout.start : end]


def _find_layout(rows: Sequence[Row], chosen: Mapping[str, str]) -> Layout:
    """The first row that reads as headings; failing that the likeliest, to be matched by hand."""
    tried = []
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        if sum(map(bool, row.cells)) < 2:
            continue
        if _holds_results(row):
            tried.append(_layout((), rows, index, chosen))
            if sum(map(bool, row.cells)) > 3:
                break
            continue  # it may only be "Exported, 2026-03-14"
        # A merged cell such as Date stands in the upper of two heading rows.
        above = rows[index - 1].cells if index and rows[index - 1].number == row.number - 1 else ()
        above = above if sum(map(bool, above)) > 1 else ()
        headings = [own or upper for own, upper in zip_longest(row.cells, above, fillvalue="")]
        tried.append(_layout(headings, rows, index + 1, chosen))
        if joined := _under_sides(above, headings):
            tried.append(_layout(joined, rows, index + 1, chosen))
    if readable := [layout for layout in tried if layout.readable]:
        return max(readable, key=_recognised)
    headed = [layout for layout in tried if any(column.heading for column in layout.columns)]
    return max(headed or tried[-1:] or [_layout((), rows, 0, chosen)], key=_headed)


def _under_sides(above: Sequence[str], headings: Sequence[str]) -> list[str]:
    """Winners, merged over Names and Score, makes "Winners Names" and "Winners Score"."""
    if sum(read_heading(cell).holds == "team" for cell in above) < 2:
        return []
    joined, side = [], ""
    for upper, own in zip_longest(above, headings, fillvalue=""):
        side = (upper if read_heading(upper).holds == "team" else "") if upper else side
        plain = read_heading(own).holds in ("players", "player", "points")
        joined.append(f"{side} {own}" if side and plain else own)
    return joined


def _headed(layout: Layout) -> int:
    return sum(bool(column.heading) for column in layout.columns)


def _recognised(layout: Layout) -> int:
    return sum(column.role != "ignore" and bool(column.heading) for column in layout.columns)


def _holds_results(row: Row) -> bool:
    return any(is_number(cell) or score_line(cell) or readings(cell, 2000) for cell in row.cells if cell)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _layout(headings: Sequence[str], rows: Sequence[Row], start: int, chosen: Mapping[str, str]) -> Layout:
    body = [row for row in rows[start:] if any(row.cells[:-1])]  # a cell alone is a title or a note
    width = max([len(headings), *(len(row.cells) for row in body[:_SAMPLE_ROWS])])
    headings = [" ".join(heading.split())[:100] for heading in headings] + [""] * (width - len(headings))
    samples = [_sample(body, index) for index in range(width)]
    repeats = Counter(map(name_key, headings))
    by_key = {name_key(label): role for label, role in chosen.items() if role in ROLES}
    columns, places = [], dict[str, list[int]]()
    for index, (heading, role) in enumerate(zip(headings, guess_roles(headings, samples), strict=True)):
        label = heading if repeats[name_key(heading)] == 1 else f"{heading} ({_letters(index)})"
        label = label if heading else f"Column {_letters(index)}"
        role = by_key.get(name_key(label), role)
        sample = next(iter(samples[index]), "")[:60]
        columns.append(Column(heading, label, role, sample, name_key(label) in by_key))
        places.setdefault(role, []).append(index)
    sides = {
        n: read_heading(headings[places[f"side{n}"][0]]).key
        for n in range(1, limits.MOST_PLAYERS + 1)
        if f"side{n}" in places
    }
    # Where players are numbered rather than sides, "2" in a Winner column still means side 2.
    sides = {n: key if key and not key.isdigit() else str(n) for n, key in sides.items()}
    return Layout(tuple(columns), start, places, sides)


def _sample(body: Sequence[Row], column: int) -> list[str]:
    """From anywhere in the table, since a player may have joined late."""
    found = []
    for row in body:
        if (cell := row.cell(column)) and not is_blank(cell):
            found.append(cell)
            if len(found) == _SAMPLE_ROWS:
                break
    return found
