"""Talks to the referee, follows the game and shares out the clock. The thinking is in main.py."""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aloka_engines import get_ruleset

# A state has .legal_moves(), .play(move), .position, .pits, .to_move, .ply, .scores and .result.
State = Any


def option(name: str) -> float:
    """A number from [options] in aloka.toml. Aloka passes it as an argument: --name=1.5."""
    for argument in sys.argv[1:]:
        if argument.startswith(f"--{name}="):
            return float(argument.partition("=")[2])
    import tomllib  # Only needed when you start the bot yourself, with no arguments.

    settings = tomllib.loads(Path(__file__).with_name("aloka.toml").read_text("utf-8"))
    return float(settings["options"][name]["default"])


def seconds_for_a_move(milliseconds: int, time_control: str) -> float:
    if "+" in time_control:
        # A bank, such as 10s+100ms, must last the whole game. Even a hasty move costs a little.
        return (milliseconds - 200) / 1000 / 25
    return 0.6 * milliseconds / 1000  # One late answer loses the game, so leave a wide margin.


def play(choose: Callable[[State, float], str]) -> None:
    """`choose(state, deadline)` gives a move before time.process_time() is far past the deadline.

    That clock counts processor time, as the referee does, so a busy machine costs the bot nothing.
    """
    for line in sys.stdin:
        match line.split():
            case ["game", ruleset, _seat, seed, time_control, *_]:
                state = get_ruleset(ruleset).start()
                random.seed(seed)
                print("ready", flush=True)
            case ["moves", *moves]:
                for move in moves:
                    state = state.play(move)
            case ["turn", _position, milliseconds, *_]:
                seconds = seconds_for_a_move(int(milliseconds), time_control)
                print(choose(state, time.process_time() + seconds), flush=True)
