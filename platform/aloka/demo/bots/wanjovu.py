"""Wanjovu, the elephant: an Awalé player by rules of thumb, who saves up one great granary."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any
FULL_GRANARY = 16
"""Enough to go round the board and land in the far row again."""


def comfort(state: State, me: int) -> float:
    counts = [int(count) for count in state.position.split("-")[:12]]
    row = counts[6 * me : 6 * me + 6]
    exposed = sum(seeds in (1, 2) for seeds in row)
    granary = min(max(row), FULL_GRANARY)
    return int(state.scores[me]) + 0.3 * granary + 0.1 * sum(row) - 0.7 * exposed


def choose(state: State) -> str:
    me = "SN".index(state.to_move)
    move = max(
        state.legal_moves(), key=lambda move: (comfort(state.play(move), me), random.random())
    )
    harvest = state.play(move).scores[me] - state.scores[me]
    return f"{move} harvest time" if harvest >= 6 else move


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
