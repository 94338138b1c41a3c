"""How often does the sequential test err, when the truth is exactly one of its hypotheses?"""

import argparse
import math
import sys

import numpy as np
from scipy.optimize import brentq

from aloka_tournaments.ratings.comparison import Sprt
from aloka_tournaments.ratings.scale import expected_score
from benchmarks.simulated_players import chances

TARGET = 0.06


def pair_chances(elo: float, draws: float, opening_bias: float) -> np.ndarray:
    """Of 0 to 2 points from a pair whose opening favours one seat, at a mean score worth `elo`."""

    def at(gap: float) -> np.ndarray:
        as_south, as_north = (chances(gap + sign * opening_bias, draws) for sign in (1, -1))
        return np.convolve(as_south, as_north)[::-1]

    scores = np.linspace(0, 1, 5)
    return at(brentq(lambda gap: at(gap) @ scores - expected_score(elo), -3000, 3000))


def run_test(sprt: Sprt, outcomes: np.ndarray, random: np.random.Generator) -> tuple[str, int]:
    """The verdict, and the games that it took."""
    counts = [0] * 5
    while True:
        for outcome in random.choice(5, size=256, p=outcomes).tolist():
            counts[outcome] += 1
            if verdict := sprt.verdict(counts):
                return verdict, 2 * sum(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bounds", type=Sprt.parse, nargs="+", default=[Sprt(0, 50), Sprt(0, 200)])
    parser.add_argument("--trials", type=int, default=4000)
    parser.add_argument("--draws", type=float, default=0.08, help="share of draws between equals")
    parser.add_argument("--opening-bias", type=float, default=100, help="a seat's edge, in Elo")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    random = np.random.default_rng(options.seed)
    all_met = True
    for sprt in options.bounds:
        for truth, elo in (("H0", sprt.elo0), ("H1", sprt.elo1)):
            outcomes = pair_chances(elo, options.draws, options.opening_bias)
            runs = [run_test(sprt, outcomes, random) for _ in range(options.trials)]
            wrong = sum(verdict != truth for verdict, _ in runs) / len(runs)
            noise = 1.96 * math.sqrt(wrong * (1 - wrong) / len(runs))
            games = sum(games for _, games in runs) / len(runs)
            all_met &= wrong <= TARGET
            print(
                f"bounds {sprt.elo0:g},{sprt.elo1:g}, {truth} true: wrong {wrong:.1%} "
                f"(±{noise:.1%}) after {games:.0f} games on average; "
                f"target at most {TARGET:.0%}: {'met' if wrong <= TARGET else 'MISSED'}"
            )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
