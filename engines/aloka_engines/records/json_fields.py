"""Brings a JSON record's values to their exact form, after a person or another program wrote them.

A value that cannot be read is left as it is, for `GameRecord.from_dict` to refuse by name.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aloka_engines.records.results import find_reason, read_claim
from aloka_engines.records.typed import read_position, split_moves
from aloka_engines.rulesets.names import read_ruleset
from aloka_engines.time_control import TimeControl

_LARGEST_EXACT_FLOAT = 2**53
_MAY_BE_EMPTY = ("moves", "south", "north")
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}


def exact_fields(game: dict[str, Any], default_ruleset: str | None) -> dict[str, Any]:
    fields = {key.strip().lower(): value for key, value in game.items()} | game
    fields = {
        key: value for key, value in fields.items() if key in _MAY_BE_EMPTY or not _is_blank(value)
    }
    if isinstance(ruleset := fields.get("ruleset", default_ruleset), str):
        fields["ruleset"] = ruleset = read_ruleset(ruleset)
        if isinstance(start := fields.get("start"), str):
            fields["start"] = read_position(start, ruleset).position
    for key, read in _READERS.items():
        if key in fields:
            fields[key] = read(fields[key])
    if isinstance(result := fields.get("result"), str):
        claim = read_claim(result, str(fields.get("south", "?")), str(fields.get("north", "?")))
        fields["result"] = claim and (claim.result or result)
    return fields


def _is_blank(value: object) -> bool:
    """Spreadsheets and data frames have no null: they write an empty text, or NaN."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def _whole_number(value: object) -> object:
    if isinstance(value, str) and (digits := re.fullmatch(r"\s*(-?\d{1,30})(\.0*)?\s*", value)):
        return int(digits[1])
    if isinstance(value, float) and value.is_integer() and abs(value) <= _LARGEST_EXACT_FLOAT:
        return int(value)
    return value


def _name(value: object) -> object:
    if isinstance(value, float) and _is_blank(value):
        return None
    return str(_whole_number(value)) if type(value) in (int, float) else value


def _moves(value: object) -> object:
    if isinstance(value, list):
        return [move.strip() if isinstance(move, str) else move for move in value]
    return split_moves(value) if isinstance(value, str) else value


def _time_control(value: object) -> object:
    if isinstance(value, str):
        with suppress(ValueError):
            return str(TimeControl.read(value))
    return value


def _times(value: object) -> object:
    if not isinstance(value, list):
        return value
    with suppress(ValueError):
        return [0 if _is_blank(ms) else float(ms) if isinstance(ms, str) else ms for ms in value]
    return value


def _comments(value: object) -> object:
    return ["" if text is None else text for text in value] if isinstance(value, list) else value


def _switch(value: object) -> object:
    return _SWITCHES.get(str(_whole_number(value)).strip().lower(), value)


_READERS: dict[str, Callable[[object], object]] = {
    "south": _name,
    "north": _name,
    "winner": _name,
    "seed": _whole_number,
    "opening_plies": _whole_number,
    "moves": _moves,
    "time_control": _time_control,
    "north_time_control": _time_control,
    "times_ms": _times,
    "comments": _comments,
    "reason": lambda value: find_reason(str(value)) or value,
    "scores": lambda value: list(map(_whole_number, value)) if isinstance(value, list) else value,
    "starved": _switch,
    "void": _switch,
    "south_version": _whole_number,
    "north_version": _whole_number,
}
