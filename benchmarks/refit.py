"""What does a fit of a large history cost, and do its margins cover the truth?

Each fit goes from plain rows to ratings with margins, in a new process with one thread.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aloka_tournaments.ratings.fit import Fit
from aloka_tournaments.ratings.scale import DEFAULT_BUDGET
from benchmarks.matches import verdict
from benchmarks.rating_margins import LEAST, MOST
from benchmarks.simulated_players import Players, add_player_options
from tests.support.releases import source_of_release

TARGETS = {1000: (1_000_000, 2), 10_000: (300_000, 3), 100_000: (3_000_000, 60)}
"""For a number of versions: their games, and the seconds allowed."""
TARGET_MB = 2048
MOST_FOR_1_0_0 = 10_000
REFITS_OF_A_LADDER = 15

_FIT = """
import pickle, re, sys, time, numpy
from aloka_tournaments.ratings.fit import fit_ratings
rows = numpy.load(sys.argv[1])
rows = rows.tolist() if sys.argv[2] else rows
began = time.perf_counter()
fit = fit_ratings(rows)
seconds = time.perf_counter() - began
peak_kb = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
pickle.dump((fit, seconds, peak_kb / 1024), sys.stdout.buffer)
"""


class Measured(NamedTuple):
    fit: Fit
    seconds: float
    megabytes: float


def measure(rows: np.ndarray, release: str = "") -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "rows.npy"), rows)
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if release:
            environment["PYTHONPATH"] = source_of_release(release, Path(folder))
        command = [sys.executable, "-c", _FIT, path, release]
        return Measured(*pickle.loads(subprocess.check_output(command, env=environment)))


def report(players: Players, rows: np.ndarray, opponents: str, *, compare: bool) -> bool:
    size = len(players.elos)
    seconds, new = TARGETS[size][1], measure(rows)
    covered = players.coverage(new.fit)
    is_met = new.seconds <= seconds and new.megabytes <= TARGET_MB and LEAST <= covered <= MOST
    print(
        f"{size:,} versions, {len(rows):,} games, {opponents}: {new.seconds:.2f} s, "
        f"{new.megabytes:.0f} MB, margins cover {covered:.1%}; target {seconds} s, {TARGET_MB} MB "
        f"and {LEAST:.0%} to {MOST:.0%}: {verdict(is_met)}",
        flush=True,
    )
    if compare:
        old = measure(rows, "1.0.0")
        ours, theirs = (np.array(list(each.fit.estimates.values())) for each in (new, old))
        print(
            f"  1.0.0: {old.seconds:.1f} s, {old.megabytes:.0f} MB. Ratings differ by at most "
            f"{np.abs(ours - theirs)[:, 0].max():.4f} Elo, and margins by at most "
            f"{np.abs(ours[:, 1] / theirs[:, 1] - 1).max():.1%}",
            flush=True,
        )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_player_options(parser, players=0)
    parser.add_argument("--alone", action="store_true", help="without release 1.0.0")
    options = parser.parse_args()

    verdicts = []
    for size in [options.players] if options.players else TARGETS:
        options.players = size
        players, games = Players(options), TARGETS[size][0]
        compare = options.players <= MOST_FOR_1_0_0 and not options.alone
        rows = players.random_games(games)
        verdicts.append(report(players, rows, "random opponents", compare=compare))
        if games < DEFAULT_BUDGET * options.players / 2:  # Or a ladder would rest before that.
            rows = players.ladder_games(games, REFITS_OF_A_LADDER)
            verdicts.append(report(players, rows, "the ladder's pairings", compare=False))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
