"""How many games does the ladder need to rate a field, beside a round robin?"""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy as np

from aloka_tournaments.formats import Field
from aloka_tournaments.formats.round_robin import RoundRobin
from aloka_tournaments.ratings.fit import Fit
from aloka_tournaments.ratings.ladder import choose_pairings
from aloka_tournaments.ratings.rungs import Rung
from benchmarks.simulated_players import Players, add_player_options

TARGET = 2 / 3


def round_robin(players: Players) -> Iterator[Fit]:
    """A fit after each round of round robins played one after another."""
    schedule, field = RoundRobin(), Field(len(players.elos))
    for played in count():
        for pairing in schedule.round_pairings(field, played % schedule.round_count(field) + 1):
            assert pairing.second is not None
            players.play_pair(pairing.first, pairing.second)
        yield players.fit()


def ladder(players: Players, batch: int) -> Iterator[Fit]:
    """A fit as often as the round robin gives one, until the ladder rests."""
    size = len(players.elos)
    rungs = [Rung(version) for version in range(size)]
    met: Counter[tuple[int, int]] = Counter()
    while pairings := choose_pairings(
        rungs, batch, encounters=[(*pair, games, 0) for pair, games in met.items()]
    ):
        rounds_before = players.games // size
        for pairing in pairings:
            players.play_pair(*pairing)
            met[pairing] += 2
        fit = players.fit()
        for version, estimate in fit.estimates.items():
            rungs[version] = Rung(version, estimate.elo, estimate.margin, estimate.games)
        if players.games // size > rounds_before:
            yield fit


def games_to_reach(error: float, players: Players, fits: Iterator[Fit]) -> float:
    """The games that it took to reach the error."""
    for fit in fits:
        if len(fit.estimates) < len(players.elos):
            continue
        errors = players.errors(fit)
        if np.sqrt(np.mean(errors**2)) <= error:
            return players.games
    return math.inf


def measure(options: argparse.Namespace, spread: float) -> bool:
    by_ladder, by_round_robin = [], []
    for trial in range(options.trials):
        players = Players(options, trial, spread)
        by_ladder.append(games_to_reach(options.error, players, ladder(players, options.batch)))
        players = Players(options, trial, spread)
        by_round_robin.append(games_to_reach(options.error, players, round_robin(players)))
    ratio = sum(by_ladder) / sum(by_round_robin)
    print(
        f"{options.players} players of spread {spread:g}, to an error of {options.error:g} Elo: "
        f"ladder {np.mean(by_ladder):.0f} games, round robin {np.mean(by_round_robin):.0f}, "
        f"ratio {ratio:.2f}; target at most {TARGET:.2f}: {'met' if ratio <= TARGET else 'MISSED'}"
    )
    return ratio <= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_player_options(parser, players=100)
    parser.add_argument(
        "--spreads",
        type=float,
        nargs="+",
        default=[200, 300, 400, 500],
        help="deviations of the true ratings: the wider, the more games a round robin wastes",
    )
    parser.add_argument("--error", type=float, default=40, help="root mean square, in Elo")
    parser.add_argument("--batch", type=int, default=10, help="pairs played between two refits")
    parser.add_argument("--trials", type=int, default=20)
    options = parser.parse_args()
    verdicts = [measure(options, spread) for spread in options.spreads]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
