"""The positions that the rules pages draw. The engine plays each move, so no diagram can lie."""

from typing import NamedTuple

from aloka_engines import get_ruleset


class Example(NamedTuple):
    position: str
    move: str


def _camps(south: str, north: str, move: str) -> Example:
    return Example("-".join([*south.split(), *north.split(), "S"]), move)


_OUTER_ROW = "4 4 4 4 4 4 4 4  0 0 0 0 0 0 0 0"

EXAMPLES = {
    "sowing": Example("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "D"),
    "long-sowing": Example("1-0-12-0-2-1-3-0-4-3-0-4-9-9-S", "C"),
    "capture": Example("3-1-0-2-5-1-4-1-2-1-6-2-10-10-S", "E"),
    "grand-slam": Example("2-1-0-3-0-2-1-2-0-0-0-0-18-19-S", "F"),
    "feeding": Example("2-1-0-3-0-0-0-0-0-0-0-0-21-21-S", "D"),
    "starvation": Example("3-1-1-0-0-0-0-0-0-0-0-1-20-22-N", "f"),
    "majority": Example("1-0-0-2-0-2-1-2-3-0-1-0-21-15-S", "F"),
    "lap": _camps(_OUTER_ROW, _OUTER_ROW, "H"),
    "relay": _camps(_OUTER_ROW, _OUTER_ROW, "B"),
    "raid": _camps("6 4 4 4 4 0 2 3  0 0 1 0 0 2 2 0", "4 4 2 4 4 0 2 2  0 2 0 2 3 1 0 2", "H"),
    "last-raid": _camps(
        "8 9 7 8 9 0 6 3  0 0 1 0 4 2 1 0", "1 0 2 0 1 0 0 0  0 1 0 0 0 1 0 0", "H"
    ),
    "resowing": _camps("4 4 4 4 4 2 2 3  0 0 1 0 0 2 2 0", "4 4 2 4 4 0 2 2  0 2 0 2 2 2 0 2", "H"),
    "reverse": _camps("2 3 4 4 0 4 4 4  2 2 2 0 0 0 1 0", "4 4 4 4 4 2 2 0  0 1 2 2 0 3 0 0", "Br"),
    "two-heads": _camps(
        "4 4 4 4 4 2 2 0  1 0 2 0 2 2 0 1", "5 2 2 0 4 4 2 3  2 0 2 0 0 2 0 4", "G"
    ),
}


def seeded_position(ruleset: str) -> str:
    """The start, or where there are set-ups, the board after the usual ones."""
    state = get_ruleset(ruleset).start()
    while state.setting_up:
        state = state.play(state.legal_moves()[0])
    return state.position
