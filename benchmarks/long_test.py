"""Does a test cost the site more for each slice, or for its page, as it grows to 20,000 games?

The games are made up, and stored by the real code. The times are this process's processor time.
"""

import argparse
import copy
import os
import sys
import tempfile
import time
from statistics import median

from aloka.cli.site.startup import open_site
from benchmarks.stacks import add_stack_option, stack_settings
from tests.support.site import Site

TARGET_GROWTH = 1.5
SAMPLES = 30


def processor_ms(action):
    began = time.process_time()
    action()
    return 1000 * (time.process_time() - began)


def measure(sizes):
    from django.core.cache import caches
    from django.test import Client

    from aloka_tournaments.matches import challenge_results
    from aloka_tournaments.models import Match
    from tests.support.cast import Cast
    from tests.support.challenges import challenge_active, south_wins

    cast, client = Cast(), Client(SERVER_NAME="localhost")
    match = challenge_active(cast, sprt="0,0.01")
    pair = cast.games(match, pairs=1, judge=south_wins)

    def next_slice(seconds_a_pair):
        claim = cast.claim(cast.next_slice(match))
        games = []
        for number in range(claim.job.first_pair, claim.job.end_pair):
            for game in copy.deepcopy(pair):
                game.record.moves.append(str(number))  # No game repeats.
                games.append(game)
        claim.started -= seconds_a_pair * len(games) / 2  # This sizes the later slices.
        return lambda: challenge_results.store(claim, games)

    def page():
        caches["pages"].clear()
        assert client.get(match.get_absolute_url()).status_code == 200

    for games in sizes:
        while Match.objects.get().games_played < games - 1000:
            next_slice(0)()
        stores = [processor_ms(next_slice(1)) for _ in range(SAMPLES)]
        pages = [processor_ms(page) for _ in range(SAMPLES)]
        yield Match.objects.get().games_played, median(stores), median(pages)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_stack_option(parser)
    with (
        tempfile.TemporaryDirectory() as folder,
        stack_settings(parser.parse_args().stack) as settings,
    ):
        os.environ.update(Site(folder, **settings).environment)
        open_site()
        short, long = measure((0, 20_000))

    for games, store, page in (short, long):
        print(f"{games:>6} games: {store:.1f} ms to store a slice, {page:.1f} ms to draw the page")
    growth = max(long[1] / short[1], long[2] / short[2])
    met = growth <= TARGET_GROWTH
    print(f"Growth {growth:.2f} times; target {TARGET_GROWTH}: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
