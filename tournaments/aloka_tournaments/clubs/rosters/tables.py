"""Turns a CSV file or a workbook into rows of text, each with its line in the file."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from aloka_engines.records.reading import decode, is_zip
from aloka_tournaments.clubs.rosters import workbook_process
from aloka_tournaments.clubs.rosters.headers import LINES_SEARCHED, guess_columns
from aloka_tournaments.clubs.rosters.workbook_process import LONGEST_CELL, MOST_CELLS
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import storable

MOST_MB = 2
MOST_ROWS = 5000
MOST_COLUMNS = 1000
_MOST_SECONDS = 20
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Table:
    rows: Rows
    """Those that are not blank."""
    sheet: str = ""
    """Its name in the workbook. A CSV file has none."""
    padded: dict[str, str] = field(default_factory=dict)
    """For each number that the workbook shows with leading zeros, how it is shown."""


def read_tables(file: IO[bytes]) -> list[Table]:
    """One for each sheet that is neither hidden nor empty."""
    data = file.read(MOST_MB * 2**20 + 1)
    if len(data) > MOST_MB * 2**20:
        raise RefusedError(
            _("A roster may have at most %(limit)d MB.") % {"limit": MOST_MB}, "file"
        )
    is_workbook = is_zip(data) or data.startswith(_OLD_EXCEL)
    tables = _read_workbook(data) if is_workbook else [_read_csv(decode(data))]
    if not any(table.rows for table in tables):
        raise RefusedError(_("The file is empty."), "file")
    return [table for table in tables if table.rows]


def _read_workbook(data: bytes) -> list[Table]:
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        ran = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    # A signal means that it was refused memory.
    if ran.returncode == workbook_process.TOO_LARGE or ran.returncode < 0:
        raise _too_large()
    if ran.returncode:
        raise _unreadable()
    read = json.loads(ran.stdout)
    return [
        Table(_filled(enumerate(rows, 1)), storable(name), read["padded"])
        for name, rows in read["sheets"]
    ]


def _read_csv(text: str) -> Table:
    if "\0" in text:
        message = _(
            "Line %(line)d has a zero byte, so this is not text. Save the file as CSV, xlsx or ods."
        )
        raise RefusedError(message % {"line": text.count("\n", 0, text.index("\0")) + 1}, "file")
    if text.lstrip().lower().startswith(("%pdf", "<!doctype", "<html", "<?xml")):
        raise _unreadable()
    lines = [f"{line}\n" for line in text.split("\n", MOST_CELLS)]
    if len(lines) > MOST_CELLS:
        raise _too_large()
    if stated := _SEPARATOR_LINE.match(lines[0]):
        separator, lines[0] = stated[1], "\n"
        if separator == '"':
            raise _unreadable()
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(lines, each))
    return Table(_filled(_records(lines, separator)))


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """Best is the separator that reveals most headers, and then that which makes rows alike.

    A general sniffer is misled by a title, and by the commas in "Diallo, Awa".
    """
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(filter(str.strip, lines), delimiter=separator, skipinitialspace=True)
        rows += (row[:MOST_COLUMNS] for row in islice(reader, LINES_SEARCHED))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    alike = max(widths.values(), default=0)
    return max((len(guess_columns(row)) for row in rows), default=0), alike


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # Or a quotation mark that is never closed would swallow the students after it.
                own = lines[start : reader.line_num]
                list(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            yield start + 1, cells
            start = reader.line_num
    except csv.Error:
        message = _("Line %(line)d: a quotation mark is not closed, or a cell is far too long.")
        raise RefusedError(message % {"line": start + 1}, "file") from None


def _filled(records: Iterable[tuple[int, list[str]]]) -> Rows:
    rows: Rows = []
    cells_read = 0
    for line, cells in records:
        cells_read += len(cells)
        if any(map(str.strip, cells)):
            rows.append((line, [storable(cell.strip()[:LONGEST_CELL]) for cell in cells]))
        if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS or cells_read > MOST_CELLS:
            raise _too_large()
    return rows


def _too_large() -> RefusedError:
    message = _(
        "The table is too large. It may have %(rows)d rows, %(columns)d columns and %(cells)d "
        "cells, counting empty ones, and unpack to %(megabytes)d MB. "
        "Copy the students to a new file."
    )
    limits = {
        "rows": MOST_ROWS,
        "columns": MOST_COLUMNS,
        "cells": MOST_CELLS,
        "megabytes": workbook_process.MOST_UNPACKED_MB,
    }
    return RefusedError(message % limits, "file")


def _unreadable() -> RefusedError:
    message = _(
        "This file cannot be read as a table. Save it as CSV, xlsx or ods, with no password."
    )
    return RefusedError(message, "file")
