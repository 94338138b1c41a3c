"""Plays the move that wins at once, or else leaves it furthest ahead. The seed breaks ties.

Every rating is measured from this bot, so its play must never change.
"""

from __future__ import annotations

import sys
from hashlib import blake2b

from aloka_engines import get_ruleset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from aloka_engines.rulesets import State


def reply(state: State, seed: str) -> str:
    seat = state.to_move

    def merit(move: str) -> tuple[int, int, bytes, str]:
        after = state.play(move)
        outcome = 0 if after.result in (None, "draw") else 1 if after.result == seat else -1
        south, north = after.scores
        lot = blake2b(f"{seed} {state.position} {move}".encode(), digest_size=8).digest()
        return outcome, south - north if seat == "S" else north - south, lot, move

    _, lead, _, move = max(map(merit, state.legal_moves()))
    is_set_up = "," in move
    return move if is_set_up else f"{move} {lead:+d}"


def main() -> None:
    for line in sys.stdin:
        match line.split():
            case ["game", ruleset, _seat, seed, *_]:
                state = get_ruleset(ruleset).start()
                print("ready", flush=True)
            case ["moves", *moves]:
                for move in moves:
                    state = state.play(move)
            case ["turn", *_]:
                print(reply(state, seed), flush=True)


if __name__ == "__main__":
    main()
