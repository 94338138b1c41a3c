"""Reads the results in a file of games, a piece at a time, so that it may be of any length."""

import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from aloka.cli.author.rating.counting import Result
from aloka.cli.author.rating.tables import LINES_SEARCHED, find_header, read_table
from aloka_engines.records import GameRecord
from aloka_engines.records.reading import decode, is_zip, read_with_fields, read_zip

_BLOCK = 2**20
MOST_PIECE_MB = 256
_TAG = re.compile(r'\s*\[\w+ +["“]')
_MOVES = re.compile(r"\s*1\s*[.)]")

Warn = Callable[[str], None]


def read_results(file: io.BufferedReader, ruleset: str | None, warn: Warn) -> Iterator[Result]:
    """Raises `ValueError` with the line and the cause."""
    if is_zip(file.peek(4)):
        data = file.read(MOST_PIECE_MB * 2**20 + 1)
        _check_size(len(data), "The zip")
        for number, (record, fields) in enumerate(read_zip(data, ruleset, warn), 1):
            yield _result(record, fields, f"Game {number} of the zip")
        return
    lines = _lines(file)
    head = list(islice(lines, LINES_SEARCHED))
    if any("\0" in line for line in head):
        raise ValueError("It is not text. Save a workbook as CSV.")
    if header := find_header(head):
        yield from read_table(chain(head, lines), header)
        return
    for line, piece in _pieces(chain(head, lines)):
        yield from _read_piece(piece, line, ruleset, warn)


def _lines(file: io.BufferedReader) -> Iterator[str]:
    # The wrapper only cuts whole lines. `decode` reads them, as it does every file of games.
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "surrogateescape")
    while block := text.read(_BLOCK) + text.readline(MOST_PIECE_MB * 2**20):
        _check_size(len(block), "A line")
        yield from io.StringIO(decode(block.encode(errors="surrogateescape")))


def _pieces(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each with its first line. A piece ends where another record, or game of OGN, must begin."""
    piece: list[str] = []
    first, size, last, has_moves = 1, 0, "", False
    for number, line in enumerate(lines, 1):
        if (line.startswith('{"') or line.strip() == "{") and last.endswith("}"):
            is_next = True
        else:
            is_next = has_moves and bool(_TAG.match(line))
        if is_next:
            yield first, "".join(piece)
            piece, first, size, has_moves = [], number, 0, False
        piece.append(line)
        size += len(line)
        _check_size(size, f"The record that begins on line {first}")
        last = line.rstrip() or last
        has_moves = has_moves or bool(_MOVES.match(line))
    yield first, "".join(piece)


def _read_piece(piece: str, line: int, ruleset: str | None, warn: Warn) -> Iterator[Result]:
    def placed(message: str) -> str:
        message = re.sub(
            r"\b([Ll]ine) (\d+)", lambda found: f"{found[1]} {int(found[2]) + line - 1}", message
        )
        if message.startswith("Line "):
            return message
        if re.match(r"Game 1\b", message):
            return f"Line {line}{message.removeprefix('Game 1')}"
        return f"From line {line}: {message}"

    try:
        games = read_with_fields(piece, ruleset, lambda warning: warn(placed(warning)))
    except ValueError as error:
        raise ValueError(placed(str(error))) from None
    for record, fields in games:
        yield _result(record, fields, f"Line {line}: the game")


def _result(record: GameRecord, fields: dict[str, object], subject: str) -> Result:
    if "?" in (record.south, record.north) or not (record.south and record.north):
        raise ValueError(f"{subject} does not name both of its players.")
    return Result(
        (record.south, str(fields.get("south_version") or "")),
        (record.north, str(fields.get("north_version") or "")),
        record.result,
        record.ruleset,
        f"{record.start or ''} {' '.join(record.moves)}".strip() if record.moves else "",
        record.starved,
        fields.get("void") is True,
    )


def _check_size(size: int, what: str) -> None:
    if size > MOST_PIECE_MB * 2**20:
        raise ValueError(f"{what} is larger than {MOST_PIECE_MB} MB. Use JSON Lines or CSV.")
