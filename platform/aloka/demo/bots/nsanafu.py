"""Nsanafu, the safari ants: a Mweso player who leaves the opponent as few moves as he can."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any
COLUMN = "3,3,3,3,3,3,3,3,0,4,0,0,0,0,4,0"
"""A set-up of their own: any 16 counts that add up to 32 are legal."""


def choose(state: State) -> str:
    moves = state.legal_moves()
    if "," in moves[0]:
        return f"{COLUMN} form a column"
    room, _, move = min(
        (len(state.play(move).legal_moves()), random.random(), move) for move in moves
    )
    return f"{move} moves left to you: {room}" if room <= 3 else move


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
