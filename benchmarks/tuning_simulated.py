"""What share of the Elo does the tuner recover, where a formula gives the strength of any values?

No game is played, so thousands of runs take a minute or two. It has no target.
"""

import argparse
import math
import random
from collections import deque
from collections.abc import Callable
from statistics import mean

from aloka_sandbox.uploads.options import Option
from aloka_tournaments.ratings.scale import expected_score
from aloka_tournaments.ratings.spsa import Spsa, Values

SHAPES = ("smooth", "whole", "at a bound", "lopsided", "sharp", "cliff")
SIZES = ((1, 100, 200), (2, 100, 1000), (2, 40, 1000), (5, 200, 1000), (10, 200, 1000))
"""Options, the Elo that the defaults give away, and games."""
_PAIRS_AHEAD = 8
_CLIFF_ELO = 1500


def make_bot(
    shape: str, count: int, gap: float, chance: random.Random
) -> tuple[list[Option], Callable[[Values], float]]:
    """Options from 0 to 10, and the Elo that any values give away."""
    options, best, weights = [], {}, {}
    for name in map(str, range(count)):
        top = chance.uniform(0.3, 2.5) if shape == "lopsided" else chance.uniform(1, 5)
        top = {"whole": round(top), "at a bound": 0}.get(shape, top)
        default = top + chance.uniform(1.5, 5)
        options.append(Option(name, round(default) if shape == "whole" else default, 0, 10))
        best[name], weights[name] = top, chance.lognormvariate(0, 0.7)

    def distance(value: float, top: float) -> float:
        if shape == "lopsided":
            return math.log((value + 0.2) / (top + 0.2)) ** 2
        return abs(value - top) if shape == "sharp" else (value - top) ** 2

    def loss(values: Values) -> float:
        return sum(weights[name] * distance(values[name], best[name]) for name in best)

    scale = gap / loss({option.name: option.default for option in options})

    def given_away(values: Values) -> float:
        """Past a cliff the bot forfeits, as one does that keeps too little of its time."""
        return scale * loss(values) + _CLIFF_ELO * (
            shape == "cliff" and values["0"] < best["0"] - 1
        )

    return options, given_away


def recovered(shape: str, count: int, gap: float, games: int, seed: int) -> float:
    chance = random.Random(seed)
    options, given_away = make_bot(shape, count, gap, chance)
    tuner = Spsa(options, games // 2, seed)
    waiting = deque(tuner.propose() for _ in range(_PAIRS_AHEAD))
    for _ in range(games // 2):
        duel = waiting.popleft()
        score = expected_score(given_away(duel.second) - given_away(duel.first))
        tuner.learn(duel, (chance.random() < score) + (chance.random() < score))
        waiting.append(tuner.propose())
    return 1 - given_away(tuner.best()) / gap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    seeds = range(parser.parse_args().seeds)
    print(*(f"{heading:>10}" for heading in ("options", "Elo", "games", *SHAPES)))
    for size in SIZES:
        shares = (mean(recovered(shape, *size, seed) for seed in seeds) for shape in SHAPES)
        print(*(f"{n:>10}" for n in size), *(f"{share:>10.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
