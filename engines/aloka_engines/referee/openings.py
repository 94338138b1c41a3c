"""Seeded openings: a pure function of the match's seed, the pair and the position.

The quiet plies from a position form a tree, with each node's children shuffled by the seed, and
its leaves are the openings. A *stem* is a node that stands for the leaf reached by always taking
the first child. Walking the tree breadth first and listing every node that is not a first child
gives each leaf exactly one stem. So pair n gets a leaf of its own after a walk of about n nodes,
however deep the tree, and the first pairs differ as early in the game as they can.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from aloka_engines.referee.seeds import draw
from aloka_engines.rulesets import State, get_ruleset


class _Node(NamedTuple):
    moves: tuple[str, ...]
    state: State


def choose_opening(
    ruleset: str, position: str, plies: int, match_seed: int, pair: int
) -> tuple[str, ...]:
    """The moves of a pair's opening, from the position after any set-ups."""
    # Rounded up to a power of two, so that most pairs find their stem in the cache.
    stems = _stems(ruleset, position, plies, match_seed, 1 << pair.bit_length())
    node = stems[pair % len(stems)]
    while node.state.ply < plies and (child := next(_children(node, match_seed), None)):
        node = child
    return node.moves


@lru_cache(maxsize=8)
def _stems(ruleset: str, position: str, plies: int, seed: int, wanted: int) -> tuple[_Node, ...]:
    """At least the first `wanted` stems, or all that there are."""
    root = _Node((), get_ruleset(ruleset).start(position))
    stems, waiting = [root], deque([root])
    while waiting and len(stems) < wanted and waiting[0].state.ply < plies:
        children = list(_children(waiting.popleft(), seed))
        stems += children[1:]
        waiting += children
    return tuple(stems)


def _children(node: _Node, seed: int) -> Iterator[_Node]:
    """The quiet plies. One that holds a choice in mid-turn is used only for want of another."""
    moves, state = node
    found, unfinished = False, []
    for move in sorted(state.moves, key=lambda move: draw("opening", seed, *moves, move)):
        after = state.play(move)
        if after.result is not None or after.scores != state.scores:
            continue
        if after.ply == state.ply:
            unfinished.append(_Node((*moves, move), after))
        elif not _wins_in_one(after):
            found = True
            yield _Node((*moves, move), after)
    if not found:
        for choice in unfinished:
            yield from _children(choice, seed)


def _wins_in_one(state: State) -> bool:
    for move in state.moves:
        after = state.play(move)
        if after.result == state.to_move or (after.ply == state.ply and _wins_in_one(after)):
            return True
    return False
