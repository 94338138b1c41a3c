"""How long does a whole refit of a very large site take, from its tallies to its stored ratings?"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time

import numpy as np

from aloka.cli.site.startup import open_site
from benchmarks.bare_rows import make_versions
from benchmarks.stacks import add_stack_option, stack_settings
from tests.support.site import Site

TARGET_SECONDS = 60
TARGET_MEGABYTES = 2048
GAMES_AT_ONCE = 100_000


def add_games(versions, games, seed):
    """Straight to the tallies. Nearly each has a row of its own, which is the slow case."""
    open_site()
    from django.db import transaction

    from aloka_tournaments.ladder.scales import record_change
    from aloka_tournaments.ladder.tallies import ADD_TO_TALLY
    from aloka_tournaments.models import Tally
    from aloka_tournaments.models.rows import for_each_row

    ids, random = np.array(versions), np.random.default_rng(seed)
    elo = np.random.default_rng(0).normal(0, 200, len(ids))
    souths = np.sort(random.integers(len(ids), size=games))
    for south in np.array_split(souths, 1 + games // GAMES_AT_ONCE):
        north = (south + random.integers(1, len(ids), size=len(south))) % len(ids)
        won = random.random(len(south)) < 1 / (1 + 10 ** ((elo[north] - elo[south]) / 400))
        rows = zip(ids[south].tolist(), ids[north].tolist(), won.astype(int).tolist(), strict=True)
        with transaction.atomic():
            record_change("awale")
            for_each_row(ADD_TO_TALLY, Tally, (("awale", s, n, w, 0, 1 - w, 0) for s, n, w in rows))


def refit(title):
    open_site()
    from aloka_tournaments.ladder import refitting
    from aloka_tournaments.orders.fitting import fit_and_pair

    moments = [time.monotonic()]
    order = refitting._order_for("awale", 0)
    moments.append(time.monotonic())
    outcome = fit_and_pair(order)
    moments.append(time.monotonic())
    refitting._store_fit("awale", outcome, moments[0])
    moments.append(time.monotonic())

    read, fit, write = np.diff(moments)
    seconds = moments[-1] - moments[0]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    met = seconds < TARGET_SECONDS and megabytes < TARGET_MEGABYTES
    print(
        f"{title}: {seconds:.1f} s (read {read:.1f}, fit {fit:.1f}, write {write:.1f}) and "
        f"{megabytes:.0f} MB; target {TARGET_SECONDS} s and 2 GB: {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def in_a_new_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--versions", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=3_000_000)
    add_stack_option(parser)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, stack_settings(options.stack) as settings:
        site = Site(folder, **settings, OPENBLAS_NUM_THREADS="1")
        versions, verdicts = make_versions(site, options.versions), []
        os.environ.update(site.environment)
        steps = {"The first refit": options.games, "After 1,000 more games": 1000}
        for seed, (title, games) in enumerate(steps.items(), 1):
            in_a_new_process(add_games, versions, games, seed)
            verdicts.append(in_a_new_process(refit, title))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
