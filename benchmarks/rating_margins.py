"""How often do the 95% margins cover the true strength of simulated players?"""

import argparse
import sys

import numpy as np

from benchmarks.simulated_players import Players, add_player_options

LEAST, MOST = 0.93, 0.97


def coverage(options: argparse.Namespace, games_each: int) -> tuple[float, float]:
    """The share of ratings within their margin, and the median margin, with random opponents."""
    errors, margins = [], []
    for trial in range(options.trials):
        players = Players(options, trial)
        for _ in range(games_each // 2):
            order = players.random.permutation(options.players).tolist()
            for first, second in zip(order[::2], order[1::2], strict=False):
                players.play_pair(first, second)
        fit = players.fit()
        errors += players.errors(fit).tolist()
        margins += [fit.estimates[each].margin for each in range(options.players)]
    return float(np.mean(np.abs(errors) <= margins)), float(np.median(margins))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_player_options(parser, players=100)
    parser.add_argument("--games-each", type=int, nargs="+", default=[20, 50, 200, 500])
    parser.add_argument("--trials", type=int, default=50)
    options = parser.parse_args()

    all_met = True
    for games_each in options.games_each:
        share, margin = coverage(options, games_each)
        met = LEAST <= share <= MOST
        all_met &= met
        print(
            f"{games_each} games each: margins (median ±{margin:.0f}) cover {share:.1%}; "
            f"target {LEAST:.0%} to {MOST:.0%}: {'met' if met else 'MISSED'}"
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
