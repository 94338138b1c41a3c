"""A game as a page shows it: one frame for the start, and one after each move.

Frames carry the engine's steps, so the scripts that animate them know no rule.
"""

import re
from collections.abc import Sequence
from typing import Any

from aloka_engines.records import GameRecord
from aloka_engines.rulesets import State

Frame = dict[str, Any]
Steps = Sequence[Sequence[Any]]

MOST_LAPS_SHOWN = 24
_LAPS_BEFORE_SKIP = 6
_LAPS_AFTER_SKIP = 3
_WIDEST_LEAD = 64
_EVALUATION = re.compile(r"[+-]([0-9]+(\.[0-9]+)?|\.[0-9]+)")


def game_frames(record: GameRecord, first: int = 0) -> list[Frame]:
    """The frames from number `first` on. Frame n is the board after n moves."""
    states = record.states()
    frames = [still_frame(states[0])] if first == 0 else []
    for index in range(max(first - 1, 0), len(record.moves)):
        before, after = states[index], states[index + 1]
        frame = move_frame(before, record.moves[index], after)
        if not before.setting_up and before.ply < record.opening_plies:
            frame["opening"] = True
        elif index < len(record.times_ms):
            frame["ms"] = record.times_ms[index]
        if index < len(record.comments) and (comment := record.comments[index]):
            frame["comment"] = comment
            if number := _EVALUATION.match(comment):
                frame["evaluation"] = max(-_WIDEST_LEAD, min(float(number[0]), _WIDEST_LEAD))
        frames.append(frame)
    return frames


def still_frame(state: State) -> Frame:
    frame: Frame = {"pits": state.pits, "scores": state.scores}
    if state.result is None:
        frame["toMove"] = state.to_move
    if state.in_hand:
        frame["hand"] = {"seeds": state.in_hand, "pit": state.pit_names.index(state.moves[0])}
    return frame


def move_frame(before: State, move: str, after: State) -> Frame:
    steps: Steps = before.steps(move)
    frame = still_frame(after) | {
        "move": move,
        "seat": before.to_move,
        "steps": _fast_forwarded(before, steps),
        "marks": _marks(steps),
    }
    if before.setting_up:
        frame["setUp"] = True
    if captured := sum(step[2] for step in steps if step[0] == "capture"):
        frame["captured"] = captured
    return frame


def _marks(steps: Steps) -> dict[int, str]:
    """The pits that stay marked after a move, so that it can be read from a still board."""
    laps = [step[1] for step in steps if step[0] == "sow"]
    marks = {laps[-1][-1]: "last"} if laps else {}
    if steps[0][0] == "lift":
        marks[steps[0][1]] = "origin"
    return marks | {step[1]: "captured" for step in steps if step[0] == "capture"}


def _fast_forwarded(before: State, steps: Steps) -> Steps:
    """Puts ("skip", laps, pits, hand) in place of the middle of a very long relay."""
    laps = [index for index, step in enumerate(steps) if step[0] == "sow"]
    if len(laps) <= MOST_LAPS_SHOWN:
        return steps
    leave, rejoin = laps[_LAPS_BEFORE_SKIP], laps[-_LAPS_AFTER_SKIP]
    skipped = len(laps) - _LAPS_BEFORE_SKIP - _LAPS_AFTER_SKIP
    return [*steps[:leave], ("skip", skipped, *_follow(before, steps[:rejoin])), *steps[rejoin:]]


def _follow(before: State, steps: Steps) -> tuple[list[int], int]:
    """The pits and the hand part of the way through a relay, in which no seed leaves the board."""
    pits = list(before.pits)
    for kind, where, *rest in steps:
        if kind == "sow":
            for pit in where:
                pits[pit] += 1
        else:
            pits[where] += rest[0] if kind == "drop" else -rest[0]
    return pits, sum(before.pits) + before.in_hand - sum(pits)
