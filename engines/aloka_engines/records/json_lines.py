"""JSON Lines: one game record on each line, for every ruleset."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from aloka_engines.records.json_fields import exact_fields
from aloka_engines.records.record import GameRecord
from aloka_engines.records.results import find_doubts, read_claim

# With the fences of a Markdown block that the records were copied in.
_SPACE = re.compile(r"\s*(?:```\w*\s*)*")


def write_json_line(record: GameRecord | Mapping[str, Any]) -> str:
    return json.dumps(record.to_dict() if isinstance(record, GameRecord) else record) + "\n"


def read_json(
    text: str, ruleset: str | None = None, warn: Callable[[str], None] = lambda _warning: None
) -> list[tuple[GameRecord, dict[str, Any]]]:
    """Each record with all its fields in their exact form, unknown ones too.

    Also reads what `aloka match --json` prints, a page of the API, and indented records.
    """
    records = []
    games = (game for document in _documents(text) for game in _games_in(document))
    for number, game in enumerate(games, 1):
        try:
            if not isinstance(game, dict):
                raise ValueError(f"A record is a JSON object, not {game!r:.60}.")
            fields = exact_fields(game, ruleset)
            record, doubts = _checked_record(fields)
        except ValueError as error:
            raise ValueError(f"Game {number}: {error}") from None
        records.append((record, fields))
        for doubt in doubts:
            warn(f"Game {number}: {doubt}")
    return records


def _documents(text: str) -> Iterator[object]:
    decoder, index = json.JSONDecoder(strict=False), 0
    while (space := _SPACE.match(text, index)) and space.end() < len(text):
        try:
            document, index = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            where = f"Line {error.lineno}, column {error.colno}"
            raise ValueError(f"{where} is not valid JSON: {_cause(error)}.") from None
        except (RecursionError, ValueError):
            line = text.count("\n", 0, space.end()) + 1
            raise ValueError(f"Line {line} holds a value too large or deep for a record.") from None
        yield document


def _cause(error: json.JSONDecodeError) -> str:
    if error.doc.startswith(("//", "/*", "#"), error.pos):
        return "remove this comment"
    if error.doc.startswith(("]", "}"), error.pos) and error.doc[: error.pos].rstrip()[-1:] == ",":
        return "remove the comma before this bracket"
    return error.msg.removesuffix(" at")


def _games_in(document: object) -> list[object]:
    if isinstance(document, dict) and "moves" not in document:
        document = document.get("games", document.get("items", document))
    return document if isinstance(document, list) else [document]


def _checked_record(fields: dict[str, Any]) -> tuple[GameRecord, list[str]]:
    record = GameRecord.from_dict(fields)
    last = record.states()[-1]
    if last.result is not None:
        if record.result not in (None, last.result):
            raise ValueError(f"Its result is {record.result}, but its moves give {last.result}.")
        record.result, record.reason = last.result, "rules"
    elif record.reason == "rules":
        raise ValueError("It claims to have ended by the rules, but its moves stop before the end.")
    record.scores = last.scores
    if not (claim := read_claim(str(fields.get("winner", "")), record.south, record.north)):
        return record, []
    record.result = record.result or claim.result
    return record, list(find_doubts(record, [claim]))
