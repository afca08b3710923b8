"""Files past the limits are refused before they are read. benchmarks/oversized.py times the real sizes."""

import pytest

from referee import limits
from referee.import_export import sources
from referee.refusal import Refusal
from tests.support.oversized import many_texts, one_long_row, zip_of_csvs


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: one_long_row(40_000), "more than 200 columns"),
        (lambda: many_texts(101), "at most 100 different texts"),
        (lambda: zip_of_csvs(files=10, rows=100), "at most 50,000 cells"),
    ],
    ids=["one long row", "many texts", "many CSV files"],
)
def test_they_are_measured_before_any_cell_is_read(monkeypatch, make, cause):
    data = make()
    monkeypatch.setattr(limits, "WORKBOOK_TEXTS", 100)
    monkeypatch.setattr(limits, "IMPORT_CELLS", 50_000)
    monkeypatch.setattr("openpyxl.load_workbook", lambda *_, **__: pytest.fail("The workbook was opened."))
    monkeypatch.setattr(sources, "read_csv", lambda *_: pytest.fail("A CSV file was read."))
    with pytest.raises(Refusal, match=cause):
        list(sources.open_sources([("big", data)]))


def test_the_csv_files_of_one_import_share_a_size(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 2**20)
    with pytest.raises(Refusal, match="at most 1 MB"):
        list(sources.open_sources((f"{number}.csv", b"x" * 2**19) for number in range(3)))
