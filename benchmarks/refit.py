"""How long does a refit of a large history take, from plain rows to ratings with margins?"""

import argparse
import sys
import time
from statistics import median

from aloka_tournaments.ratings.fit import fit_ratings
from benchmarks.simulated_players import Players, add_player_options

TARGET_SECONDS = 2.0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_player_options(parser, players=1000)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    # Opponents drawn afresh for every game give many rows, which is the slow case.
    players = Players(options)
    souths = players.random.integers(options.players, size=options.games)
    offsets = players.random.integers(1, options.players, size=options.games)
    norths = (souths + offsets) % options.players
    for south, north in zip(souths.tolist(), norths.tolist(), strict=True):
        players.play(south, north)
    tallies = players.tallies()

    seconds = []
    for _ in range(options.repeats):
        began = time.perf_counter()
        fit_ratings(tallies, anchor=0)
        seconds.append(time.perf_counter() - began)

    met = median(seconds) < TARGET_SECONDS
    print(
        f"{options.players} versions, {players.games} games in {len(tallies)} rows: "
        f"{median(seconds):.2f} s (median; slowest {max(seconds):.2f} s); "
        f"target under {TARGET_SECONDS:g} s: {'met' if met else 'MISSED'}"
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
