"""Bouki, the hyena: the biggest capture now, whatever it costs next turn."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any


def choose(state: State) -> str:
    me = "SN".index(state.to_move)
    meals = {move: state.play(move).scores[me] - state.scores[me] for move in state.legal_moves()}
    biggest = max(meals.values())
    move = random.choice([move for move, meal in meals.items() if meal == biggest])
    return f"{move} dinner!" if 2 < biggest < 32 else move


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
