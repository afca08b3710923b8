"""Picking the names out of a sign-up sheet, which has phone numbers, fees and the like beside them."""

import csv
import re
from collections.abc import Sequence
from itertools import compress, filterfalse, zip_longest

from referee import limits
from referee.refusal import Refusal

COMMA = re.compile(r";|,(?!\s*(?:[js]r|ii+)\b)", re.IGNORECASE)
TITLE_ROWS = 4  # with the heading

_EMAIL = r"<?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+>?"
_PHONE = r"\(?(?:(?:\+|\b0)\d[\d ().-]{6,16}\d|\b(?:1[-. ]?)?(?:\(?\d{3}\)?[-. ]?)?\d{3}[-. ]?\d{4}\b)\)?"
_PAID = r"(?:(?:\s[-–—]\s|[(,\t]\s?)(?:not |un)?paid|\s(?-i:(?:not |un)?paid|PAID))(?: \$?\d+)?\)?$"
BESIDE = re.compile(
    rf"(?:\s[-–—]\s|:\s)?(?:{_EMAIL}|{_PHONE}|\(?[$£€]\d[\d.]*\)?$)|{_PAID}|[✅✓✔☑]\ufe0f?", re.IGNORECASE
)
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:r?uary|ch|il|[ey]|ust|t|t?ember|ober)?\.?"
_NO_NAME = re.compile(
    rf"[\W\d]*|\d+(?:st|nd|rd|th)|[\d/ :.-]+[ap]m|{_EMAIL}|yes|no|true|false|none|n/a|(?:not |un)?paid[\W\d]*"
    rf"|owes[\W\d]*|cash|che(?:ck|que)|[\d.]+e\+\d+"
    rf"|(?:\d\d?[ -]{_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?)[\W\d]*",
    re.IGNORECASE,
)

# Headings.
_WHOSE = r"(?:team )?(?:player|partner|member|captain|entrant|participant|your)(?:['’]?s)?(?: ?#?\d| [ab])?"
_PLAYER = re.compile(rf"{_WHOSE}|(?:{_WHOSE} )?(?:(?:full )?names?(?: ?\d)?|first(?: ?name)?)", re.IGNORECASE)
_SURNAME = re.compile(rf"(?:{_WHOSE} )?(?:last(?: ?name)?|surname)", re.IGNORECASE)
_TEAM = re.compile(r"teams?(?: ?names?)?", re.IGNORECASE)
_OTHER = re.compile(
    r"\b(?:(?:tele)?phone|tel|cell|mobile|e-?mail|address|paid|fees?|dues|notes?|comments?|remarks?)\b",
    re.IGNORECASE,
)


def names_only(rows: list[str]) -> list[str]:
    """Without any heading, the title above it, or the columns that hold no names."""
    for at, row in enumerate(rows[: min(TITLE_ROWS, len(rows) - 1)]):
        heading, *body = (_cells(each, "\t" in row) for each in rows[at:])
        # Neither "Player 1" above "Player 2", nor a lone "Player 1", is a heading.
        if len(heading) > 1 and _has_title(heading) and not _has_title(body[0]):
            return _under(heading, [cells for cells in body if cells != heading])
        if len(heading) == 1 and is_heading(heading[0]) and (not at or ":" in row):
            return names_only(rows[at + 1 :])
    tabbed = any("\t" in row for row in rows)
    table = [_cells(row, tabbed) for row in rows]
    named = [len(rows) == 1 or _holds_names(column) for column in zip_longest(*table, fillvalue="")]
    kept = ([*filterfalse(_NO_NAME.fullmatch, compress(cells, named))] for cells in table)
    return [
        ("\t" if tabbed else "; " if ";" in row else ", ").join(cells) or row
        for row, cells in zip(rows, kept, strict=True)
    ]


def is_heading(cell: str) -> bool:
    return _has_title([cell]) and not re.search(r"\d", cell)


def _cells(row: str, tabbed: bool) -> list[str]:
    [cells] = csv.reader([row if tabbed else COMMA.sub("\t", row)], delimiter="\t", skipinitialspace=True)
    return (
        [cell.replace("\t", ",").strip() for cell in cells] if len(cells) > 1 or row.endswith('"') else [row]
    )


def _has_title(cells: list[str]) -> bool:
    return any(title.fullmatch(cell.strip(" :")) for cell in cells for title in (_PLAYER, _SURNAME, _TEAM))


def _holds_names(column: Sequence[str]) -> bool:
    marks = [len(cell) == 1 or bool(_NO_NAME.fullmatch(cell)) for cell in column if cell]
    return 2 * sum(marks) <= len(marks) > 0


def _under(heading: list[str], body: list[list[str]]) -> list[str]:
    """Each row as `Team: Player<tab>Player`."""
    teams: Sequence[str] = [""] * len(body)
    firsts, lasts = list[Sequence[str]](), list[Sequence[str]]()
    for written, *cells in zip_longest(heading, *body, fillvalue=""):
        if _TEAM.fullmatch(title := written.strip(" :")):
            teams = cells
        elif _SURNAME.fullmatch(title):
            lasts.append(cells)
        elif _PLAYER.fullmatch(title) or (not title and _holds_names(cells)):
            firsts.append(cells)
        elif not _OTHER.search(title) and _holds_names(cells):
            raise Refusal(
                f"Does the column “{title[: limits.NAME_LENGTH]}” hold players? "
                "If so, head it “Player”. If not, head it “Notes”.",
                field="names",
            )
    people = [
        map(" ".join, zip(*halves, strict=True))
        for halves in zip_longest(firsts, lasts, fillvalue=[""] * len(body))
    ]
    return [
        ": ".join(filter(None, [team, "\t".join(who).strip()]))
        for team, *who in zip(teams, *people, strict=True)
    ]
