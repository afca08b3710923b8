"""An import's preview: what it shows, and the answers that come back."""

from collections.abc import Iterator
from math import ceil

import msgspec
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from referee import limits
from referee.import_export.dates import YEARS
from referee.import_export.spreadsheets.choices import SKIP, Choices, Doubt
from referee.import_export.spreadsheets.headers import ROLES
from referee.import_export.spreadsheets.layout import Layout
from referee.import_export.spreadsheets.reading import Reading
from referee.import_export.text import ENCODINGS
from referee.rules.presets import PRESETS
from referee.store.models.imports import Upload
from referee.words import counted, listed, name_key

PAGE = 25
MOST_SHOWN = 20
MOST_NAMES = 100
_FOR_THE_FILE = ("day_first", "year", "game", "encoding")  # one answer settles every such row
_SIDES = {str(side): side for side in range(limits.MOST_PLAYERS)}
_SAME_GAME = {"same": True, "another": False}

Posted = MultiDict[str, str]


class Preview:
    roles = ROLES
    encodings = ENCODINGS

    def __init__(self, reading: Reading, page: int) -> None:
        self.reading, self.choices = reading, reading.choices
        self.answered = reading.choices != Choices()
        self.pages = max(1, ceil(len(reading.found) / PAGE))
        self.page = min(max(page, 1), self.pages)
        self.games = reading.found[(self.page - 1) * PAGE : self.page * PAGE]
        self.rows = [doubt for doubt in reading.doubts if doubt.field not in _FOR_THE_FILE][:MOST_SHOWN]
        self.skipped = reading.skipped[:MOST_SHOWN]
        self.remarks = reading.remarks[:MOST_SHOWN]
        self.corrections = reading.corrections[:MOST_SHOWN]
        self.deleted = list(reading.deleted.values())[:MOST_SHOWN]
        self.other_games = [name for name, _ in reading.other_games.most_common(MOST_NAMES)]
        self.new_names = sorted(reading.new_names.items())[:MOST_NAMES]
        self.players = sorted(set(reading.names.values()), key=name_key)

    def asking(self, *fields: str) -> list[Doubt]:
        return [doubt for doubt in self.reading.doubts if doubt.field in fields]

    @property
    def action(self) -> str:
        """'Add 3 games and correct 1 game'."""
        reading = self.reading
        counts = len(reading.found), len(reading.corrections), len(reading.coming_back)
        steps = zip(("add", "correct", "bring back"), counts, strict=True)
        return listed(f"{verb} {counted(count, 'game')}" for verb, count in steps if count).capitalize()

    @property
    def unknown_games(self) -> list[str]:
        return list(dict.fromkeys(doubt.about for doubt in self.asking("game")))[:MOST_SHOWN]

    @property
    def layouts(self) -> list[tuple[str, Layout]]:
        """Sheets with the same headings are matched once."""
        alike = {
            tuple(c.label for c in layout.columns): (place, layout) for place, layout in self.reading.layouts
        }
        return [found for labels, found in alike.items() if labels][:MOST_SHOWN]


def saved_choices(upload: Upload) -> Choices:
    return msgspec.json.decode(upload.choices, type=Choices)


def _answers(form: Posted, kind: str) -> Iterator[tuple[str, str]]:
    """The fields named "kind:something" that were answered."""
    for name, value in form.items(multi=True):
        if value and name.startswith(f"{kind}:"):
            yield name.removeprefix(f"{kind}:"), value


def answer(upload: Upload, form: Posted) -> Choices:
    """Adds a form's answers to those given before, and keeps them with the upload."""
    was = saved_choices(upload)
    rows = dict(_answers(form, "row"))
    encoding = form.get("encoding", was.encoding)
    same_games = {key: _SAME_GAME[said] for key, said in rows.items() if said in _SAME_GAME}
    year, target = form.get("year", type=int), form.get("target", 0, int)
    choices = replace(
        was,
        day_first={"day": True, "month": False}.get(form.get("first", ""), was.day_first),
        year=year if year in YEARS else was.year,
        rules=form["rules"] if form.get("rules") in PRESETS else None if "rules" in form else was.rules,
        target=target if 0 < target <= limits.MOST_POINTS else None if "target" in form else was.target,
        higher_wins=was.higher_wins or "higher_wins" in form,
        skip_doubts=was.skip_doubts or "skip_doubts" in form,
        encoding=encoding if encoding in ENCODINGS else None,
        same_game=_SAME_GAME.get(form.get("same_game", ""), was.same_game),
        same_games=was.same_games | same_games,
        bring_back=was.bring_back or "bring_back" in form,
        columns=was.columns | {label: role for label, role in _answers(form, "column") if role in ROLES},
        games=was.games | {name: key for name, key in _answers(form, "game") if key in (*PRESETS, SKIP)},
        same={key: name for key, name in was.same.items() if f"same:{key}" not in form}
        | dict(_answers(form, "same")),
        winners=was.winners | {key: _SIDES[side] for key, side in rows.items() if side in _SIDES},
        skipped=was.skipped.union(key for key, said in rows.items() if said == SKIP)
        - {*form.getlist("keep")},
    )
    choices = Choices() if "afresh" in form else choices
    upload.choices = msgspec.json.encode(choices).decode()
    return choices


def as_shown(reading: Reading, form: Posted) -> bool:
    """Whether the games about to be added are the ones that the preview showed, less any ticked out."""
    left_out = sum(said == SKIP for _, said in _answers(form, "row"))
    reread = any(_answers(form, "column")) or form.get("encoding") != form.get("shown_in")
    return form["add"] == str(reading.to_do + left_out) and not reread
