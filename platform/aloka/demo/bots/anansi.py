"""Anansi, the spider: alpha-beta, two plies deep and further while captures go on."""

import random
import sys
from typing import Any

from aloka_engines import get_ruleset

State = Any
DEPTH = 2
CAPTURE_PLIES = 2
WIN = 100


def value(state: State, depth: int, alpha: int, beta: int) -> int:
    """The lead of the player to move."""
    south, north = state.scores
    lead = south - north if state.to_move == "S" else north - south
    if state.result is not None:
        return 0 if state.result == "draw" else WIN if state.result == state.to_move else -WIN
    if depth <= 0:
        # Past the horizon he may stop here instead of capturing.
        alpha = max(alpha, lead)
        if alpha >= beta or depth <= -CAPTURE_PLIES:
            return alpha
    for move in state.legal_moves():
        after = state.play(move)
        if depth > 0 or after.scores != state.scores:
            alpha = max(alpha, -value(after, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
    return alpha


def choose(state: State) -> str:
    moves = list(state.legal_moves())
    random.shuffle(moves)
    best_move, best = moves[0], -WIN
    for move in moves:
        lead = -value(state.play(move), DEPTH - 1, -WIN, -best)
        if lead > best:
            best_move, best = move, lead
    if abs(best) == WIN:
        return f"{best_move} {'caught you' if best > 0 else 'the web is torn'}"
    return f"{best_move} {best:+}"


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["game", name, _seat, seed, *_]:
                rules = get_ruleset(name)
                random.seed(seed)
                print("ready", flush=True)
            case ["turn", position, *_]:
                print(choose(rules.start(position)), flush=True)
