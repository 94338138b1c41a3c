"""Monte Carlo tree search: try many random games, and more of those that begin well."""

import random
import time
from math import log, sqrt

from protocol import State, option, play

EXPLORATION: float = option("exploration")
PLAYOUT_MOVES = int(option("playout_moves"))


class Node:
    def __init__(self, state: State) -> None:
        self.state = state
        self.untried = state.legal_moves()
        random.shuffle(self.untried)
        self.children: dict[str, Node] = {}
        self.visits = 0
        self.south_points = 0.0

    def promise(self, child: "Node") -> float:
        """The UCB1 formula: the mover's mean score, and a bonus for a move that is little tried."""
        mean = child.south_points / child.visits
        score = mean if self.state.to_move == "S" else 1 - mean
        return score + EXPLORATION * sqrt(log(self.visits) / child.visits)


def playout(state: State) -> float:
    """Your thinking goes here: South's chance, from 0 to 1. So far, who leads after random play."""
    for _ in range(PLAYOUT_MOVES):
        if state.result is None:
            state = state.play(random.choice(state.legal_moves()))
    if state.result is not None:
        return {"S": 1.0, "draw": 0.5, "N": 0.0}[state.result]
    south, north = state.scores
    return 1.0 if south > north else 0.0 if south < north else 0.5


def grow(root: Node) -> None:
    # 1. Select: follow the most promising moves, down to a node with a move not yet tried.
    node, path = root, [root]
    while node.children and not node.untried:
        node = max(node.children.values(), key=node.promise)
        path.append(node)
    # 2. Expand: add that move to the tree.
    if node.untried:
        move = node.untried.pop()
        node.children[move] = Node(node.state.play(move))
        path.append(node.children[move])
    # 3. Simulate: play on at random.
    points = playout(path[-1].state)
    # 4. Update: tell every node on the way how it ended.
    for node in path:
        node.visits += 1
        node.south_points += points


def choose(state: State, deadline: float) -> str:
    root = Node(state)
    grow(root)
    while time.process_time() < deadline:
        grow(root)
    return max(root.children, key=lambda move: root.children[move].visits)


if __name__ == "__main__":
    play(choose)
