"""Counts of move sequences, against which a move generator can be checked."""

from aloka_engines.rulesets import State


def perft(state: State, depth: int) -> int:
    """The number of sequences of exactly `depth` moves."""
    if depth < 0:
        raise ValueError(f"The depth cannot be negative: {depth}.")
    if depth == 0:
        return 1
    # A stack of our own, since a game can be longer than Python's recursion limit.
    count, stack = 0, [(state, depth)]
    while stack:
        state, depth = stack.pop()
        if depth == 1:
            count += len(state.moves)
        else:
            stack += [(state.play(move), depth - 1) for move in state.moves]
    return count


def perft_by_move(state: State, depth: int) -> dict[str, int]:
    """The same count, split by first move."""
    if depth < 1:
        raise ValueError(f"The depth must be at least 1, not {depth}.")
    return {move: perft(state.play(move), depth - 1) for move in state.moves}
