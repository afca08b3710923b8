"""Reading a pasted list of players or teams."""

import re
from itertools import dropwhile
from operator import not_
from typing import NamedTuple

from referee import limits
from referee.leagues.name_columns import BESIDE, COMMA, TITLE_ROWS, is_heading, names_only
from referee.refusal import Refusal
from referee.words import new_name

_BULLET = re.compile(r"[#(]?\d{1,3}(?:[.)]\s*|\t|:\s|\s[-–—]\s)|#\d{1,3}\s|[-–*]\s+|[•◦☐]\s*|-(?!\d)")
_ITEM = re.compile(rf"{_BULLET.pattern}|\d{{1,3}} \w")
_MARK = re.compile(r"[#(]?\d{1,3}\b|[-–*•◦☐]")
_NAMED = re.compile(
    r"(?P<name>[^:\t]+?)(?::|\s[-–—]\s|\t(?=.*(?:\t|&|/|\sand\s))|\((?=[^)]*(?:[&,/+]|\sand\s).*\)$))"
)
_BETWEEN = re.compile(rf"[&/+\t]|{COMMA.pattern}|\sand\s", re.IGNORECASE)
_UNFILLED = r"(?:[#(]?\d{1,3}[.):\t,;])?(?:[-–—=_*~`\s,;.…&•◦☐]|(?-i:FALSE))*"  # FALSE is an empty tick box
_RULED = re.compile(rf"{_UNFILLED}|```\w+|[\s,;]*totals?\b[\W\d]*", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^\t,;\n])"[^"]*"(?![^\t,;\r\n])')  # which may hold a line break
_MARKDOWN_ROW = re.compile(r"^\|(.*)\| *\r?$", re.MULTILINE)
_SURNAME_OR_PARTNER = re.compile(
    r"(?:\d+[.)] *)?[^\W\d][\w'’-]*, ?(?![js]r\b|ii)[^\W\d][\w'’-]*", re.IGNORECASE
)
_TITLE = re.compile(
    r"\b(?:league|tourn(?:ament|ey)|night|season|sign[- ]?ups?|roster|list|entries|pitch|setback|20\d\d)\b",
    re.IGNORECASE,
)
# With a colon, as a Markdown heading, between stars or rules, or in capitals, which "AJ" is not.
_DRESSED = re.compile(r".*:|#+ \D.*|([-=*_~]).*\1|[A-Z]{3,} [^a-z]{3,}")
_LONGEST_LINE = 6 * limits.NAME_LENGTH


class Listed(NamedTuple):
    players: tuple[str, ...]
    name: str = ""


def by_name_alone(name: str, size: int) -> Listed:
    """A team whose players are not known. Its seats are numbered."""
    stem = name[: limits.NAME_LENGTH - 2].strip()
    return Listed(tuple(f"{stem} {seat + 1}" for seat in range(size)), name)


def read_list(text: str) -> list[Listed]:
    """One to a line: `Peg`, `Ed & Fran` or `Aces High: Ed & Fran`. Or many on one line."""
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text.removeprefix("\ufeff"))
    text = _MARKDOWN_ROW.sub(lambda row: "\t".join(cell.strip(" :") for cell in row[1].split("|")), text)
    rows = [row for row in text.splitlines() if not _RULED.fullmatch(row)]
    may_fit = len(rows) <= limits.MOST_ENTRANTS + TITLE_ROWS
    lines = names_only(rows) if may_fit else rows
    if may_fit and len(lines) == len(rows) > 1 and _may_be_a_title(rows, lines, text):
        raise Refusal(
            f"Is “{rows[0].strip()[:_LONGEST_LINE]}” a title? If so, take it out. "
            "If not, put “Names:” on a line above it.",
            field="names",
        )
    lines = (
        _taken_apart(lines[0].strip()) if len(rows) == 1 else [row.strip() for row in lines if row.strip()]
    )
    if all(re.match(rf"{number} \w", line) for number, line in enumerate(lines, 1)) and len(lines) > 1:
        lines = [line.partition(" ")[2] for line in lines]
    if not lines:
        raise Refusal("Give the players or teams, one to a line.", field="names")
    if len(lines) > limits.MOST_ENTRANTS:
        raise Refusal(f"A league can have at most {limits.MOST_ENTRANTS} entrants.", field="names")
    if len(lines) > 1 and all(map(_SURNAME_OR_PARTNER.fullmatch, lines)):
        raise Refusal(
            f"“{lines[0][:_LONGEST_LINE]}” could be one player or a team. "
            "Put “Last name, First name” or “Player, Partner” on a line above the list.",
            field="names",
        )
    found = []
    for number, line in enumerate(lines, 1):
        try:
            found.append(_read_line(line))
        except Refusal as refusal:
            raise Refusal(
                f"Line {number}: {refusal}" if len(lines) > 1 else str(refusal), field="names"
            ) from None
    return found


def _may_be_a_title(rows: list[str], lines: list[str], text: str) -> bool:
    """Whether the first line of a list with no heading is worded as one, or is unlike the rest.

    `lines` are the `rows` of the text, with only their names.
    """
    first, *rest = (line.strip()[:_LONGEST_LINE] for line in lines)
    if re.match(r"1[\t,;]", rows[0].strip()):
        return False  # a sheet's first place, whose number `first` has lost
    if _DRESSED.fullmatch(first) and not any(map(_DRESSED.fullmatch, rest)):
        return True
    if _ITEM.match(first):
        return False
    if _numbered_below([row.strip() for row in rows]):
        return True
    if _NAMED.match(first) and _BETWEEN.search(first):
        return False  # a team may be called anything
    partners = [len(_BETWEEN.findall(BESIDE.sub("", line))) for line in rest]
    above_teams = not _BETWEEN.search(first) and all(partners) and sum(partners) > 1
    above_heading = any(map(is_heading, rest[:-1][: TITLE_ROWS - 1]))
    return bool(_TITLE.search(first)) or above_teams or above_heading or _ruled_off(text)


def _numbered_below(rows: list[str]) -> bool:
    """Whether numbers or bullets start only after a line or so. A list that starts at 2 has lost its 1."""
    marks = [found[0].strip("#(") if (found := _MARK.match(row)) else "" for row in rows]
    below = list(dropwhile(not_, marks))
    if len(below) < 2 or not 0 < len(marks) - len(below) < TITLE_ROWS:
        return False
    return below[0] == "1" or len(set(below)) == 1


def _ruled_off(text: str) -> bool:
    """Whether more stands under the first line than under the second, since a list may be double-spaced."""
    gaps = [0]
    for row in text.splitlines():
        if _RULED.fullmatch(row):
            gaps[-1] += 1 + len(row.strip())
        else:
            gaps.append(0)
    return len(gaps) > 3 and gaps[1] > gaps[2]


def _taken_apart(line: str) -> list[str]:
    parts = COMMA.split(line)
    if line.count("&") < 2:
        parts = _BETWEEN.split(line) if len(parts) > 2 and len(_BETWEEN.findall(line)) > 2 else [line]
    return [part.strip() for part in parts if part.strip()]


def _read_line(line: str) -> Listed:
    if len(line) > _LONGEST_LINE:
        raise Refusal("This is too long for one player or team.")
    line = BESIDE.sub("", line).strip()
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    name = ""
    if named := _NAMED.match(line):
        name, line = new_name(named["name"]), line[named.end() :]
        line = line.removesuffix(")") if named[0].endswith("(") else line
        if _BETWEEN.search(name) and line.strip() and not _BETWEEN.search(line):  # the players came first
            name, line = new_name(line), name
        elif named[0].endswith(" ") and not _BETWEEN.search(line):  # "Cal - bringing chips"
            name, line = "", name
    players = [part for part in _BETWEEN.split(line) if part.strip()] or [""]
    return Listed(tuple(map(new_name, players)), name)
