"""Wankoko, the hen: the move after which the opponent's best answer hurts least."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any


def choose(state: State) -> str:
    sign = 1 if state.to_move == "S" else -1

    def lead_after_worst_answer(move: str) -> int:
        after = state.play(move)
        answers = [after.play(answer) for answer in after.legal_moves()] or [after]
        return min(sign * int(answer.scores[0] - answer.scores[1]) for answer in answers)

    lead, _, move = max(
        (lead_after_worst_answer(move), random.random(), move) for move in state.legal_moves()
    )
    return f"{move} {lead:+} at worst"


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
