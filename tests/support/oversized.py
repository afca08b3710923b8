"""Small files that unpack to far more than an import can take."""

import io
import zipfile

from tests.support.spreadsheets import workbook

_XMLNS = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_TEXTS = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


def _zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def _workbook_parts():
    book = zipfile.ZipFile(io.BytesIO(workbook(Games=[[1]])))
    return {name: book.read(name).decode() for name in book.namelist()}


def one_long_row(cells=24_000_000):
    sheet = f'<worksheet {_XMLNS}><sheetData><row r="1">{"<c/>" * cells}</row></sheetData></worksheet>'
    return _zipped(_workbook_parts() | {"xl/worksheets/sheet1.xml": sheet})


def many_texts(texts=5_500_000):
    parts = _workbook_parts()
    if _TEXTS not in parts["[Content_Types].xml"]:
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TEXTS}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    return _zipped(parts | {"xl/sharedStrings.xml": f"<sst {_XMLNS}>{'<si><t>ab</t></si>' * texts}</sst>"})


def zip_of_csvs(files=10, rows=14_000):
    text = (",".join(["ab"] * 200) + "\n") * rows
    return _zipped({f"{number}.csv": text for number in range(files)})
