"""What do games cost when they go through Celery and are stored and rated?

It starts a site of its own, and uses it through the API.
"""

import argparse
import os
import sys
import tempfile
import time
from datetime import datetime
from math import ceil, sqrt
from pathlib import Path

import psutil

from benchmarks.match_jobs import FLAT_GROWTH, seconds_to_play
from benchmarks.ply_cost import INSTANT_BOT
from benchmarks.stacks import add_stack_option, stack_settings
from tests.support.servers import wait_for
from tests.support.site import Site

THINKING_BOT = Path(__file__).with_name("thinking_bot.c")
GAMES_A_MATCH = 100
HOUR = 3600


def upload_field(site, size, source):
    forms = ({"bot": f"bot-{number}", "ruleset": "abapa"} for number in range(size))
    sent = [site.post("versions", data=form, files={"file": ("bot.c", source)}) for form in forms]
    built = [site.built(version["id"]) for version in sent]
    assert all(version["status"] == "ready" for version in built), built
    return [version["id"] for version in built]


def start_round_robin(site, games):
    field = upload_field(
        site, ceil(0.5 + sqrt(2 * games / GAMES_A_MATCH)), INSTANT_BOT.read_bytes()
    )
    return site.start_tournament(field, ruleset="abapa", games_per_match=GAMES_A_MATCH)


def await_end(site, tournament):
    """It looks seldom, so as to leave the cores to the games: the site keeps the time."""
    while (tournament := site.get(f"tournaments/{tournament['id']}"))["status"] != "finished":
        time.sleep(1)
    return tournament


def moment(tournament, name):
    return datetime.fromisoformat(tournament[name]).timestamp()


def duration(tournament):
    return moment(tournament, "finished_at") - moment(tournament, "started_at")


def last_change_of_ratings(site):
    latest, changed_at = None, time.time()
    while time.time() < changed_at + 6:
        if (ratings := site.get("ratings", ruleset="abapa")) != latest:
            latest, changed_at = ratings, time.time()
        time.sleep(0.1)
    return changed_at


def report(figure, target, met):
    print(f"{figure}; target {target}: {'met' if met else 'MISSED'}", flush=True)
    return met


def throughput(site, options):
    tournament = await_end(site, start_round_robin(site, options.games))
    games = tournament["games_played"]
    seconds = last_change_of_ratings(site) - moment(tournament, "started_at")
    seconds_to_play(2, 1)  # Builds the bot.
    bare = seconds_to_play(games, len(psutil.Process().cpu_affinity()))
    figure = (
        f"{games} games: {games / seconds:.0f} a second through Celery, {games / bare:.0f} with "
        f"`aloka match`; {bare / seconds:.2f} times"
    )
    return report(figure, "at least 0.5", bare / seconds >= 0.5)


def overhead(site, options):
    defines = "#define THINK_MS 90\n#define IN_THREAD 0\n#define SPIN 0\n"
    field = upload_field(site, 4, defines + THINKING_BOT.read_text())
    tournament = await_end(site, site.start_tournament(field, ruleset="abapa"))
    games = site.get_all("games", tournament=tournament["id"])
    assert {game["reason"] for game in games} == {"rules"}
    thought = sum(sum(game["times_ms"]) for game in games) / 1000
    share = 1 - thought / duration(tournament)
    figure = f"{len(games)} games on one worker: {share:.2%} of its time is not the bots' own"
    return report(figure, "under 2%", share < 0.02)


def swiss(site, options):
    field = upload_field(site, options.entrants, INSTANT_BOT.read_bytes())
    started = site.start_tournament(field, ruleset="abapa", format="swiss", rounds=8)
    tournament = await_end(site, started)
    seconds = duration(tournament)
    figure = f"A Swiss of {len(field)}, {tournament['games_played']} games: {seconds:.0f} s"
    return report(figure, "under 120 s", seconds < 120)


def memory(site, options):
    tournament = start_round_robin(site, options.memory_games)

    def megabytes_after(games):
        def reached():
            time.sleep(0.5)
            return site.get(f"tournaments/{tournament['id']}")["games_played"] >= games

        wait_for(reached, f"{games} games", HOUR)
        parts = psutil.Process(site.server.pid).children()
        workers = [part for part in parts if part.name() != "aloka-web"]
        return sum(worker.memory_info().rss for worker in workers) / 2**20

    marks = (options.memory_games // 10, options.memory_games)
    early, late = map(megabytes_after, marks)
    figure = f"Workers: {early:.0f} MB after {marks[0]} games, {late:.0f} MB after {marks[1]}"
    return report(figure, f"flat (within {FLAT_GROWTH:.0%})", late <= early * (1 + FLAT_GROWTH))


MEASURES = {measure.__name__: measure for measure in (throughput, overhead, swiss, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--games", type=int, default=20_000, help="for the throughput")
    parser.add_argument("--entrants", type=int, default=200, help="of the Swiss")
    parser.add_argument("--memory-games", type=int, default=100_000)
    add_stack_option(parser)
    options = parser.parse_args()

    verdicts = []
    for name in options.only or MEASURES:
        # With one worker, no core waits idle for the last match of the other.
        arguments = ("--workers", "1") if name == "overhead" else ()
        with (
            tempfile.TemporaryDirectory() as folder,
            stack_settings(options.stack) as settings,
            Site(folder, *arguments, **settings) as site,
        ):
            os.environ["ALOKA_DATA"] = str(site.data)
            verdicts.append(MEASURES[name](site, options))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
