"""Alpha-beta search with iterative deepening."""

import random
import time
from math import inf

from protocol import State, option, play

WIN = 1000
MAX_DEPTH = 40
HOARDING = option("hoarding")
MOBILITY = option("mobility")


def evaluate(state: State, seat: str) -> float:
    """Your thinking goes here: how good is this state for `seat`? So far, its lead in seeds."""
    if state.result in ("S", "N"):
        return WIN if state.result == seat else -WIN
    south, north = state.scores
    lead = float(south - north)
    if HOARDING or MOBILITY:
        half = len(state.pits) // 2
        south_pits, north_pits = state.pits[:half], state.pits[half:]
        lead += HOARDING * (sum(south_pits) - sum(north_pits))
        lead += MOBILITY * (north_pits.count(0) - south_pits.count(0))
    return lead if seat == "S" else -lead


def search(state: State, seat: str, depth: int, alpha: float, beta: float, end: float) -> float:
    """The value of the state for `seat`, if both players do their best for `depth` moves.

    By other moves, `seat` is already sure of `alpha`, and the opponent can hold it to `beta`.
    """
    if depth == 0 or state.result is not None:
        return evaluate(state, seat)
    if time.process_time() > end:
        raise TimeoutError
    # Ask whose move it is: in Omweso a player can move twice running.
    is_ours = state.to_move == seat
    for move in state.legal_moves():
        value = search(state.play(move), seat, depth - 1, alpha, beta, end)
        if is_ours:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break  # One player will avoid this state, so its other moves do not matter.
    return alpha if is_ours else beta


def choose(state: State, deadline: float) -> str:
    """Looks one move further each time, and keeps the last answer that was finished in time."""
    moves = state.legal_moves()
    random.shuffle(moves)
    try:
        for depth in range(MAX_DEPTH):
            alpha = -inf
            for move in moves:
                value = search(state.play(move), state.to_move, depth, alpha, inf, deadline)
                if value > alpha:
                    best, alpha = move, value
            # The search skips the most when it tries the best move first.
            moves.remove(best)
            moves.insert(0, best)
            if abs(alpha) == WIN:
                break
    except TimeoutError:
        pass
    return str(moves[0])


if __name__ == "__main__":
    play(choose)
