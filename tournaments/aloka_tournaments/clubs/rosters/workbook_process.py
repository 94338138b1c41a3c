"""A program that reads a workbook on standard input, and prints its sheets as JSON.

The library lays out every cell between two corners, so a tiny file can ask for gigabytes, and the
process is aborted if it cannot have them. That is why this is not done in the web process.
"""

import io
import json
import re
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

MOST_CELLS = 500_000
MOST_UNPACKED_MB = 50
MOST_MEMORY_MB = 400
LONGEST_CELL = 300
"""More than any field may hold, so that a cell that is cut here is still refused."""
TOO_LARGE = 3
UNREADABLE = 4

_ODS_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"


def main() -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_MB * 2**20,) * 2)
    try:
        json.dump(_read(io.BytesIO(sys.stdin.buffer.read())), sys.stdout)
    except MemoryError:
        return TOO_LARGE
    except Exception as error:  # Each format and each decompressor has errors of its own.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    return 0


def _read(file: io.BytesIO) -> dict[str, Any]:
    archive = ZipFile(file) if is_zipfile(file) else None
    if archive and sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MB * 2**20:
        raise MemoryError
    file.seek(0)
    workbook = CalamineWorkbook.from_filelike(file)
    sheets, cells, characters = [], 0, 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (-1, -1)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MOST_CELLS:
            raise MemoryError
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        _fill_merged_cells(sheet, rows)
        characters += sum(len(cell) for row in rows for cell in row)
        if characters > 10 * MOST_CELLS:
            raise MemoryError
        sheets.append((about.name[:LONGEST_CELL], rows))
    shown = (*_padded_in_xlsx(archive), *_padded_in_ods(archive)) if archive else ()
    return {"sheets": sheets, "padded": {text.lstrip("0"): text for text in shown}}


def _fill_merged_cells(sheet: CalamineSheet, rows: list[list[str]]) -> None:
    """A team is often written once, in a cell that spans the rows of its members."""
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, _right) in sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1]:
                if column < len(row) and any(row):
                    row[column] = rows[top][column]


def _text(value: object) -> str:
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    if isinstance(value, float) and abs(value) >= 1e15:
        return f"{value:E}"  # A spreadsheet keeps 15 digits, so this must not pass for an id.
    return f"{value:.0f}" if is_whole else str(value)[:LONGEST_CELL]


def _padded_in_xlsx(archive: ZipFile) -> Iterator[str]:
    """Numbers as a format such as 00000 shows them. The library gives no formats."""
    if "xl/styles.xml" not in archive.namelist():
        return
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {
        each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("*/{*}numFmt")
    }
    widths = {
        str(number): len(code)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if re.fullmatch("0{2,30}", code := codes.get(style.get("numFmtId"), ""))
    }
    for name in archive.namelist() if widths else ():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            for cell in ElementTree.fromstring(archive.read(name)).iterfind(".//{*}c[@s]"):
                number = re.fullmatch(r"(\d{1,15})(\.0)?", cell.findtext("{*}v", ""))
                if number and cell.get("t", "n") == "n" and cell.attrib["s"] in widths:
                    yield number[1].zfill(widths[cell.attrib["s"]])


def _padded_in_ods(archive: ZipFile) -> Iterator[str]:
    if "content.xml" not in archive.namelist():
        return
    for _event, cell in ElementTree.iterparse(archive.open("content.xml")):
        if cell.tag.endswith("}table-cell"):
            shown = cell.findtext("{*}p", "")
            if _ODS_VALUE in cell.attrib and re.fullmatch(r"0\d{1,29}", shown):
                yield shown
            cell.clear()


if __name__ == "__main__":
    sys.exit(main())
