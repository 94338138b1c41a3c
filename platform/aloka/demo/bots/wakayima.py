"""Wakayima, the hare: a few short random dashes after each move, and the best average wins."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any
DASHES = 4
PLIES_A_DASH = 3


def dash(state: State) -> int:
    """South's lead after a few random plies."""
    for _ in range(PLIES_A_DASH):
        if state.result is None:
            state = state.play(random.choice(state.legal_moves()))
    south, north = state.scores
    return int(south - north)


def choose(state: State) -> str:
    sign = 1 if state.to_move == "S" else -1
    luck = {}
    for move in state.legal_moves():
        after = state.play(move)
        luck[move] = sum(sign * dash(after) for _ in range(DASHES)) / DASHES
    move = max(luck, key=luck.__getitem__)
    return f"{move} {luck[move]:+.1f} with luck"


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
