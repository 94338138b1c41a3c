"""Reads results from CSV, with the columns `south`, `north` and `result`."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from aloka.cli.author.rating.counting import Result
from aloka_engines.records.results import read_claim
from aloka_engines.rulesets.names import read_ruleset
from aloka_engines.spelling import LONGEST_VALUE, find_choice, tidy

LINES_SEARCHED = 20
_NEEDED = ("south", "north", "result")
_COLUMNS = (*_NEEDED, "south_version", "north_version", "ruleset", "moves", "starved", "void")
_ALIASES = {"sud": "south", "nord": "north", "resultat": "result", "winner": "result"}
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
_BY_SOUTHS_SCORE = {1: "S", 0.5: "draw", 0: "N"}
_TRUE = ("true", "1", "1.0", "yes", "vrai", "oui")


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str | None]


def find_header(lines: list[str]) -> Header | None:
    """None if the file is no table. A title may stand above the header."""
    for number, line in enumerate(lines, 1):
        for separator in ",;\t|" if not line.lstrip().startswith(("{", "[")) else ():
            columns = _columns(next(csv.reader([line[:LONGEST_VALUE]], delimiter=separator), []))
            if len(columns) < 2 or len(set(_NEEDED) & set(columns)) < 2:
                continue
            for name in _NEEDED:
                if columns.count(name) != 1:
                    count = columns.count(name)
                    raise ValueError(f"Line {number} has {count} columns for `{name}`, not one.")
            return Header(number, separator, columns)
    return None


def read_table(lines: Iterator[str], header: Header) -> Iterator[Result]:
    reader = csv.reader(
        islice(lines, header.line, None),
        delimiter=header.separator,
        skipinitialspace=True,
    )
    line = header.line + 1
    try:
        for cells in reader:
            try:
                yield _result(cells, header)
            except ValueError:
                # Joined files have their header again, and a pasted one may end in a fence.
                if "".join(cells).strip(" \t`") and _columns(cells) != header.columns:
                    raise
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line}: a quotation mark is not closed.") from None
    except ValueError as error:
        raise ValueError(f"Line {line}: {error}") from None


def _columns(cells: list[str]) -> list[str | None]:
    return [find_choice(cell, _COLUMNS, _ALIASES) for cell in cells]


def _result(cells: list[str], header: Header) -> Result:
    row = dict(zip(header.columns, cells, strict=False))
    if "".join(cells[len(header.columns) :]).strip():
        raise ValueError(f"it has {len(cells)} cells, and the header has {len(header.columns)}.")
    south, north = row.get("south", ""), row.get("north", "")
    if "\n" in south or "\n" in north:
        raise ValueError("a name runs over two lines. Is a quotation mark not closed?")
    if not (south.strip() and north.strip() and "result" in row):
        missing = next(name for name in _NEEDED if not row.get(name, "").strip())
        raise ValueError(f"`{missing}` is missing.")
    return Result(
        (south, row.get("south_version", "").strip()),
        (north, row.get("north_version", "").strip()),
        _winner(row["result"], south, north),
        _ruleset(row.get("ruleset", "")),
        " ".join(row.get("moves", "").split()),
        row.get("starved", "").strip().lower() in _TRUE,
        row.get("void", "").strip().lower() in _TRUE,
    )


def _winner(text: str, south: str, north: str) -> str | None:
    if winner := _plain_winner(text):
        return winner
    claim = read_claim(text, south, north)
    if claim and (claim.result is None or _NUMBER.fullmatch(tidy(text))):
        raise ValueError(f"{text!r:.40} is no result. Write S, N or draw; or 1-0, 0-1 or 1/2-1/2.")
    return claim.result if claim else None


@lru_cache(maxsize=1000)
def _plain_winner(text: str) -> str | None:
    """Where it does not depend on the players' names."""
    if _NUMBER.fullmatch(text := tidy(text[:LONGEST_VALUE])):
        return _BY_SOUTHS_SCORE.get(float(text.replace(",", ".")))
    if text.lower() in ("s", "n", "south", "north", "draw") or not re.search(r"[^\W\d]", text):
        claim = read_claim(text, "south", "north")
        return claim.result if claim else None
    return None


@lru_cache(maxsize=100)
def _ruleset(text: str) -> str:
    return text.strip() and read_ruleset(text)
