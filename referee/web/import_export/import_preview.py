"""What an import's preview shows."""

from math import ceil

from referee.import_export.spreadsheets.choices import Choices, Doubt
from referee.import_export.spreadsheets.headers import ROLES
from referee.import_export.spreadsheets.layout import Layout
from referee.import_export.spreadsheets.reading import Reading
from referee.import_export.text import ENCODINGS
from referee.words import counted, listed, name_key

PAGE = 25
MOST_SHOWN = 20
MOST_NAMES = 100
_FOR_THE_FILE = ("day_first", "year", "game", "encoding")  # one answer settles every such row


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
