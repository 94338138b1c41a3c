"""Does a site lose or double a game, or blame a bot, when its parts fail in the middle of play?

Every process that this breaks is one that it has started, on loopback and in a temporary folder.
"""

import argparse
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.failure_audit import audit
from benchmarks.failure_site import (
    PATIENCE_SECONDS,
    BusySite,
    KeyedSite,
    family,
    has_bots,
    name_of,
    sandboxes_under,
    signal_all,
)
from tests.support.servers import Postgres, Redis, wait_for

TARGET_GAMES = 1000
TARGET_SECONDS = 30
OUTAGE_SECONDS = 5


@contextmanager
def caught_playing(site):
    """A worker stopped in the middle of a slice, with its bots running, and its claim."""

    def catch():
        for worker, claim in site.claims().items():
            worker.suspend()
            if has_bots(worker) and site.claims().get(worker) == claim:
                return worker, claim
            worker.resume()
        return None

    worker, claim = site.wait_for(catch, "a worker in the middle of a game")
    frozen = family(worker)
    try:
        yield worker, claim
    finally:
        signal_all(frozen, signal.SIGCONT)


def is_held(site, claim):
    match, token = claim
    return site.count(f"tournaments_match WHERE id = {match} AND token = '{token}'")


def wait_for_end(processes):
    wait_for(lambda: not any(map(name_of, processes)), "orphans to end", PATIENCE_SECONDS)


def kill_a_worker(site):
    with caught_playing(site) as (worker, _):
        bots = family(worker)
        worker.kill()
    wait_for_end(bots)


def freeze_a_worker_past_its_lease(site):
    with caught_playing(site) as (_, claim):
        site.wait_for(lambda: not is_held(site, claim), "the lease to run out")


def freeze_a_worker_and_its_bots_past_its_lease(site):
    with caught_playing(site) as (worker, claim):
        signal_all(family(worker), signal.SIGSTOP)
        site.wait_for(lambda: not is_held(site, claim), "the lease to run out")


def kill_the_scheduler(site):
    (scheduler,) = site.parts("scheduler")
    scheduler.kill()
    site.wait_for(lambda: set(site.parts("scheduler")) - {scheduler}, "another scheduler")


def kill_the_web_server(site):
    (web,) = site.parts("web")
    processes = family(web)
    signal_all(processes, signal.SIGKILL)
    wait_for_end(processes)


def kill_every_process_and_restart(site):
    with caught_playing(site):
        everything = family(*site.commands())
        # Bots are left to the kernel, as when a person kills what `ps` shows of the site.
        parts = [member for member in everything if name_of(member).startswith("aloka-")]
        signal_all([*site.commands(), *parts], signal.SIGKILL)
    wait_for_end(everything)
    return restart(site)


def kill_the_commands_and_restart(site):
    everything = family(*site.commands())
    signal_all(site.commands(), signal.SIGKILL)
    wait_for_end(everything)
    return restart(site)


def stop_and_restart(site):
    site.stop()
    return restart(site)


def restart(site):
    """Gives the seconds that this took."""
    began = time.monotonic()
    site.serve()
    return time.monotonic() - began


def restart_the_site_in_mid_game(site):
    """The workers play on, and must store what they played meanwhile."""
    with caught_playing(site):
        parts = family(psutil.Process(site.server.pid), psutil.Process(site.scheduler.pid))
        signal_all(parts, signal.SIGKILL)
    wait_for_end(parts)
    time.sleep(OUTAGE_SECONDS)
    began = time.monotonic()
    site.start_web_and_scheduler()
    return time.monotonic() - began


def stop_the_web_server_past_a_lease(site):
    with caught_playing(site) as (_, claim):
        site.server.terminate()
        site.server.wait()
    wait_for(lambda: not is_held(site, claim), "the lease to run out", PATIENCE_SECONDS)
    began = time.monotonic()
    site.start_web()
    return time.monotonic() - began


def empty_the_queue_folder(site):
    def lose_messages():
        lost = 0
        for message in (site.data / "queue").glob("*@games.*"):
            message.unlink(missing_ok=True)
            lost += 1
        return lost

    site.wait_for(lose_messages, "a message to lose")


def flush_redis(site):
    def lose_messages():
        together = site.redis.client.pipeline()
        return together.keys("aloka:games.*").flushall().execute()[0]

    site.wait_for(lose_messages, "a message to lose")


def kill_and_restart_redis(site):
    site.redis.stop(signal.SIGKILL)
    time.sleep(OUTAGE_SECONDS)
    site.redis.start()


def restart_postgresql(site):
    site.postgres.stop()
    time.sleep(OUTAGE_SECONDS)
    site.postgres.start()


def crash_and_restart_postgresql(site):
    site.postgres.stop(signal.SIGQUIT)  # It then has to recover from its log.
    site.postgres.start()


ON_BOTH = [
    kill_a_worker,
    kill_a_worker,
    freeze_a_worker_past_its_lease,
    freeze_a_worker_and_its_bots_past_its_lease,
    kill_the_scheduler,
    kill_the_web_server,
    kill_every_process_and_restart,
    kill_the_commands_and_restart,
    stop_and_restart,
]
ON_SERVERS = [
    *ON_BOTH,
    flush_redis,
    kill_and_restart_redis,
    restart_postgresql,
    crash_and_restart_postgresql,
]
FAILURES = {
    "default": [*ON_BOTH, empty_the_queue_folder],
    "servers": ON_SERVERS,
    "keyed": [*ON_SERVERS, restart_the_site_in_mid_game, stop_the_web_server_past_a_lease],
}


def break_and_play(site, failures, games, chance):
    """Gives the longest wait for play to go on."""
    site.enrol()
    longest = 0
    for failure in chance.sample(failures, len(failures)):
        site.keep_busy()
        time.sleep(chance.uniform(0, 2))
        site.wait_for(lambda: any(map(has_bots, site.claims())), "a game in play")
        before = site.games()
        seconds = (failure(site) or 0) + site.seconds_to_play_again()
        longest = max(longest, seconds)
        site.wait_for_every_worker()
        name = failure.__name__.replace("_", " ")
        print(f"  at {before:5} games: {name}; playing again in {seconds:.1f} s", flush=True)

    planned = "SELECT sum(matches_planned * games_per_match) FROM tournaments_tournament"
    while site.rows(planned)[0][0] < games:
        site.keep_busy()
        time.sleep(0.2)
    for tournament in site.tournaments:
        site.finished(tournament, 5 * PATIENCE_SECONDS)
    return longest


def run(stack, games, seed):
    print(f"The {stack} stack, seed {seed}", flush=True)
    folder = Path(tempfile.mkdtemp(prefix="aloka-failures-"))
    with ExitStack() as running:
        servers = [Postgres(durable=True), Redis()] if stack != "default" else []
        kind = KeyedSite if stack == "keyed" else BusySite
        site = running.enter_context(kind(folder, *map(running.enter_context, servers)))
        try:
            longest = break_and_play(site, FAILURES[stack], games, random.Random(seed))
            checks = audit(site)
            stored, faults = site.games(), site.count("tournaments_fault")
        except AssertionError as error:
            print(f"  MISSED: {error} The site's data and output are in {folder}.")
            return False

    print(f"  {stored} games in {len(site.tournaments)} tournaments, and {faults} faults")
    time.sleep(1)
    checks["no sandbox is left"] = sandboxes_under(folder)
    checks[f"at least {games} games"] = [stored] * (stored < games)
    checks[f"playing again within {TARGET_SECONDS} s"] = [longest] * (longest > TARGET_SECONDS)
    for check, problems in checks.items():
        print(f"  {check}: {f'MISSED {problems[:5]}' if problems else 'met'}", flush=True)
    if any(checks.values()):
        print(f"  The site's data and output are in {folder}.")
        return False
    shutil.rmtree(folder)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=FAILURES, help="By default, all three.")
    parser.add_argument("--games", type=int, default=TARGET_GAMES)
    parser.add_argument("--runs", type=int, default=1, help="On each stack.")
    parser.add_argument("--seed", type=int, default=1, help="Orders the failures of the first run.")
    options = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the site is stopped.
    passed = [
        run(stack, options.games, options.seed + number)
        for stack in ([options.stack] if options.stack else FAILURES)
        for number in range(options.runs)
    ]
    print(f"{sum(passed)} of {len(passed)} runs passed: {'met' if all(passed) else 'MISSED'}")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
