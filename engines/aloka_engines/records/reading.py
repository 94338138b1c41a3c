"""Reads a file of games, whatever its format and encoding.

Nothing that a bot imports may import this: the sandbox has no `bs4`.
"""

import io
import json
import logging
import re
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from bs4 import UnicodeDammit

from aloka_engines.records.json_lines import read_json
from aloka_engines.records.ogn_reader import read_ogn
from aloka_engines.records.record import GameRecord
from aloka_engines.rulesets.names import read_ruleset

_MAX_UNPACKED_MB = 1024
# Notepad adds ".txt" to a name and then hides it.
_RECORD_NAME = re.compile(r"\.(ogn|jsonl?|ndjson)(\.txt)?$", re.IGNORECASE)
_TEXT_SUFFIXES = (".txt", ".pgn", "")
_SIGN_OF_GAMES = re.compile(
    r"""
      ^ \s{0,9} \[ \w+ [ ]+ ["“] | "moves" \s* :
    | ^ [ ]* (1 [.)] [ ]*)? [A-F] [ ,]* [a-f] (\b | [A-F]) | ^ [ ]* 1 [.)] [ ]* [A-F] [ *]* $
    """,
    re.VERBOSE | re.MULTILINE,
)
# OGN has brackets and braces too, but not like these. The second finds JSON with a damaged
# start, so that the error speaks of the right format.
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*"[^"\n]*"\s*:)')
_JSON_KEY = re.compile(r'"(ruleset|moves)"\s*:')
# Latin-1 reads any bytes, so the library never goes on to ask a detector that may be installed.
_LEGACY = ("cp1252", "latin-1")

# It takes an empty file for one that it could not decode, and warns.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_records(
    data: bytes, ruleset: str | None = None, warn: Callable[[str], None] = lambda _warning: None
) -> list[GameRecord]:
    """The games of JSON Lines, OGN or a zip of them, each checked against the rules.

    `ruleset` is for games that name none. Raises `ValueError` with the place and the cause.
    `warn` is told of what was read but may not be what the file means.
    """
    if ruleset is not None:
        ruleset = read_ruleset(ruleset)
    if is_zip(data):
        games = read_zip(data, ruleset, warn)
    else:
        games = read_with_fields(decode(data), ruleset, warn)
    if not games:
        raise ValueError("The file holds no game. It should be JSON Lines, OGN or a zip of OGN.")
    return [record for record, _ in games]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def decode(data: bytes) -> str:
    """The text of a file, with a line feed at the end of each line."""
    # `json` names UTF-8, or UTF-16 with no mark, which UnicodeDammit cannot tell.
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), *_LEGACY])
    text = read.unicode_markup or ""
    # Files joined end to end keep their byte-order marks.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def read_with_fields(
    text: str, ruleset: str | None, warn: Callable[[str], None]
) -> list[tuple[GameRecord, dict[str, Any]]]:
    """With the fields of each record's JSON, among which a site gives its ids."""
    if "\0" in text:
        raise ValueError("The file is not text. It should be JSON Lines, OGN or a zip of OGN.")
    if _JSON_START.match(text):
        return read_json(text, ruleset, warn)
    try:
        return [(record, {}) for record in read_ogn(text, ruleset, warn)]
    except ValueError:
        if not _JSON_KEY.search(text):
            raise
    return read_json(text, ruleset, warn)


def read_zip(
    data: bytes, ruleset: str | None, warn: Callable[[str], None]
) -> list[tuple[GameRecord, dict[str, Any]]]:
    """As `read_with_fields`, for each file of games in it."""
    records = []
    for name, content in _unzip(data):
        text, is_record = decode(content), _RECORD_NAME.search(name)
        if not (is_record or _SIGN_OF_GAMES.search(text)):
            continue
        warnings: list[str] = []
        try:
            records += read_with_fields(text, ruleset, warnings.append)
        except ValueError as error:
            if is_record:
                raise ValueError(f"In {name!r}: {error}") from None
            # It may be a note that only quotes some moves.
            warnings = [f"{error} This file is skipped."]
        for warning in warnings:
            warn(f"In {name!r}: {warning}")
    return records


def _unzip(data: bytes) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if _may_hold_games(member.filename)]
            if sum(member.file_size for member in members) <= _MAX_UNPACKED_MB * 2**20:
                return [(member.filename, archive.read(member)) for member in members]
    except Exception as error:  # Each decompressor has errors of its own.
        raise ValueError("The zip is damaged, or locked with a password.") from error
    raise ValueError(f"The zip unpacks to over {_MAX_UNPACKED_MB} MB. Read its files one by one.")


def _may_hold_games(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.name.startswith("._") or ".git" in path.parts:
        return False
    return bool(_RECORD_NAME.search(name)) or path.suffix.lower() in _TEXT_SUFFIXES
