import io
from pathlib import Path

from openpyxl import Workbook

from referee.import_export.reimport.comparing import add_rows
from referee.import_export.sources import open_sources
from referee.import_export.spreadsheets.choices import Choices
from referee.import_export.spreadsheets.reading import Reading
from referee.import_export.spreadsheets.results import read_tables
from referee.store.jobs import finish

SAMPLES = Path(__file__).parent.parent / "spreadsheets"

# Won and played.
STANDINGS = {
    "teams.csv": {"Ann": (3, 4), "Bob": (0, 4), "Cal": (3, 4), "Dee": (2, 4)},
    "players.csv": {"Ann": (2, 3), "Bob": (2, 3), "Cal": (0, 3), "Dee": (2, 3)},
    "winners.csv": {"Ann": (2, 3), "Bob": (2, 3), "Cal": (2, 3), "Dee": (0, 3)},
    "solo.csv": {"Ann": (1, 2), "Bob": (1, 3), "Cal": (1, 3), "Dee": (0, 2)},
}


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def upload(phone, data, name="games.csv"):
    return phone.post("/records/uploads", {"files": (io.BytesIO(data), name)})


def read(data, choices=None, **group):
    data = data.encode() if isinstance(data, str) else data
    reading = Reading(choices or Choices(), **group)
    [source] = open_sources([("games", data)])
    finish(add_rows(reading, [finish(read_tables(reading, "0", source.name, source.tables))], []))
    return reading


def told(reading):
    """Each game as 'Ann & Cal* 21, Bob & Dee 14', winners starred and first."""
    assert not list(map(str, reading.doubts))
    lines = []
    for found in reading.found:
        played = found.file.replay
        state = played.state
        sides = sorted(state.sides, key=lambda side: (side not in state.winners, state.label(side)))
        lines.append(
            ", ".join(
                state.label(side)
                + "*" * (side in state.winners)
                + f" {state.totals[side]}" * played.totals_known
                for side in sides
            )
        )
    return lines
