"""Writes Oware Game Notation, the format of the Aualé program.

Aualé takes every letter from A to F that is outside a tag or a comment for a move, and cannot
read a comment before the first move. So words stand only in tags, or in braces after a move.
"""

import datetime
import re
from collections.abc import Iterator

from aloka_engines.records.record import GameRecord
from aloka_engines.rulesets import State, get_ruleset
from aloka_engines.rulesets.state import SEAT_NAMES

_LINE_WIDTH = 79


def write_ogn(
    record: GameRecord,
    *,
    event: str = "?",
    site: str = "?",
    date: datetime.date | None = None,
    round: str | int = "?",
) -> str:
    """One game. Save it as UTF-8 with no byte-order mark."""
    if get_ruleset(record.ruleset).board != "oware":
        raise ValueError(f"OGN holds only Oware games, not {record.ruleset}. Use JSON Lines.")
    states = record.states()
    result = "*" if states[-1].result is None else "{}-{}".format(*states[-1].scores)
    tags = {
        "Variant": "Oware Abapa",
        "Event": event,
        "Site": site,
        "Date": f"{date:%Y.%m.%d}" if date else "????.??.??",
        "Round": str(round),
        "South": record.south,
        "North": record.north,
        "Result": result,
        "Ruleset": record.ruleset,
    }
    if record.start is not None:
        tags["FEN"] = record.start
    if record.result and states[-1].result is None:
        # The moves cannot tell how a game ended that was stopped early, as by a forfeit.
        tags["Winner"] = SEAT_NAMES.get(record.result, "Draw")
        if record.reason:
            tags |= {"Termination": record.reason, "Detail": record.detail}
    header = "".join(f'[{name} "{_tag_value(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{_wrap([*_move_tokens(record, states), result])}"


def _move_tokens(record: GameRecord, states: list[State]) -> Iterator[str]:
    for index, move in enumerate(record.moves):
        before, number = states[index], move_number(states[0], index)
        prefix = f"{number}. " if before.to_move == "S" else "" if index else f"{number}... "
        captured = sum(s[2] for s in before.steps(move) if len(s) == 4 and s[0] == "capture")
        yield f"{prefix}{move}+{captured}" if captured else prefix + move
        if index < len(record.comments) and record.comments[index]:
            yield "{" + _one_line(record.comments[index]).replace("{", "(").replace("}", ")") + "}"


def move_number(first: State, index: int) -> int:
    """OGN gives one number to a move of South's and North's answer."""
    return (index + (first.to_move == "N")) // 2 + 1


def _tag_value(text: str) -> str:
    # Aualé ends a tag at a quote before a bracket, escaped or not.
    text = re.sub(r'"(?=\s*\])', "'", _one_line(text))
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _wrap(tokens: list[str]) -> str:
    lines = [tokens[0]]
    for token in tokens[1:]:
        if len(lines[-1]) + 1 + len(token) <= _LINE_WIDTH:
            lines[-1] += " " + token
        else:
            lines.append(token)
    return "\n".join(lines) + "\n"
