"""How many one-pair slices does a site store in a second, from 100 workers that never think?

The site, PostgreSQL, Redis and the simulated workers all share this machine. PostgreSQL is durable,
and behind a proxy that adds 1 ms. Release 1.0.0 gets the same load in the same run.
"""

import argparse
import json
import os
import pickle
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import psutil
import psycopg

from aloka_engines.referee.chance import draw
from aloka_engines.time_control import TimeControl
from aloka_tournaments.arena.arena import MatchSettings
from benchmarks.bare_rows import make_versions, python, start_round_robins
from benchmarks.simulated_workers import play_pair
from tests.support.parts import CHECKOUT
from tests.support.releases import source_of_release
from tests.support.servers import Postgres, Redis, Server, wait_for
from tests.support.site import Site

TARGET_TIMES = 5
TARGET_CONNECTIONS = 50
ENTRANTS = 200
WARM_UP_SECONDS = 8
LOADS = {"event": 1, "events": 4, "ladder": 0}
"""How many round robins share the entrants."""

_MAKE_KEYS = """
from aloka_tournaments.keyed import keys
for number in range({count}):
    print(keys.issue(f"key-{{number}}", 1))
"""


class Measure(NamedTuple):
    slices: float
    """In a second."""
    connections: int
    cpu_ms: dict[str, float]
    """For each slice, by part."""

    def __str__(self):
        parts = ", ".join(f"{part} {ms:.1f}" for part, ms in self.cpu_ms.items())
        return (
            f"{self.slices:.0f} slices a second, {self.connections} connections. "
            f"Processor ms for a slice: {parts}"
        )


class RoomyPostgres(Postgres):
    def command(self):
        return [*super().command(), "-N", "300"]


class DelayingProxy(Server):
    def __init__(self, port, microseconds):
        super().__init__()
        self._arguments = [str(self.port), str(port), str(microseconds)]

    def command(self):
        return [
            sys.executable,
            "-P",
            Path(__file__).with_name("delaying_proxy.py"),
            *self._arguments,
        ]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def prepare_games(path, events, pairs):
    """Those of the first rounds. A tournament's seed decides the seed of each of its matches."""
    seeds = (
        draw("match", event, "main", number, slot)
        for number in count(1)
        for event in range(events or 1)
        for slot in range(ENTRANTS // (events or 1) // 2)
    )
    clock = TimeControl.parse("100ms")
    games = {
        (seed, 0): json.dumps(play_pair(MatchSettings("awale", clock, seed), 0))
        for seed in islice(seeds, pairs)
    }
    path.write_bytes(pickle.dumps(games))


@contextmanager
def simulated_workers(site, games, number, is_old):
    if is_old:
        arguments = [Path(__file__).with_name("simulated_workers_1_0.py"), games, str(number)]
    else:
        keys = python(site, _MAKE_KEYS.format(count=number)).split()
        arguments = ["-m", "benchmarks.simulated_workers", games, str(site.port), *keys]
    line = [sys.executable, *arguments]
    process = subprocess.Popen(line, env=site.environment, cwd=CHECKOUT, start_new_session=True)
    try:
        yield process
        assert process.poll() is None, "A simulated worker failed."
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def cpu_seconds(parts):
    used = Counter()
    for name, process in parts.items():
        top = psutil.Process(process.pid)
        for each in (top, *top.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                used[name] += sum(each.cpu_times()[:4])
    return used


def watch(ask, parts, seconds):
    games = "SELECT count(*) FROM tournaments_game"
    others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
    wait_for(lambda: ask(games), "the first game", 60)
    time.sleep(WARM_UP_SECONDS)
    began, games_before, cpu_before = time.monotonic(), ask(games), cpu_seconds(parts)
    connections = 0
    while time.monotonic() < began + seconds:
        connections = max(connections, ask(others))
        time.sleep(0.5)
    slices, seconds = (ask(games) - games_before) / 2, time.monotonic() - began
    assert slices, "Nothing was stored."
    cpu = cpu_seconds(parts)
    cpu_ms = {part: 1000 * (cpu[part] - cpu_before[part]) / slices for part in parts}
    return Measure(slices / seconds, connections, cpu_ms)


def audit(ask):
    """Once the workers are gone, every counter must come to agree with the games."""
    assert not ask("SELECT count(*) FROM tournaments_fault"), ask(
        "SELECT min(message) FROM tournaments_fault"
    )
    games = "(SELECT count(*) FROM tournaments_game {})"
    checks = (
        f"{games.format('')} = (SELECT sum(games) FROM tournaments_scale)",
        f"{games.format('')} = (SELECT sum(south_wins + draws + north_wins + repeats) "
        "FROM tournaments_tally)",
        f"{games.format('WHERE tournament_id > 0')} = "
        "(SELECT coalesce(sum(games_played), 0) FROM tournaments_tournament)",
    )
    wait_for(lambda: ask(f"SELECT {' AND '.join(checks)}"), "the counters", 20)


def measure(folder, games, options, old_source=None):
    events = LOADS[options.load]
    with (
        RoomyPostgres(durable=True) as postgres,
        DelayingProxy(postgres.port, options.delay_us) as proxy,
        Redis() as redis,
        psycopg.connect(url := postgres.new_database(), autocommit=True) as database,
    ):

        def ask(query):
            return database.execute(query).fetchone()[0]

        site = Site(folder, DATABASE_URL=url, REDIS_URL=redis.new_database())
        site.environment |= {"PYTHONPATH": old_source} if old_source else {}
        site.environment |= {} if events else {"ALOKA_LADDER": "on"}
        field = make_versions(site, ENTRANTS)  # Before the delay is on.
        site.environment["DATABASE_URL"] = url.replace(f":{postgres.port}/", f":{proxy.port}/")
        try:
            parts = {"scheduler": site.spawn("scheduler")}
            if not old_source:  # Its workers need no web server.
                parts["web"] = site.spawn("web", "--port", str(site.port))
                site.wait_until_up(parts["web"])
            parts |= {"PostgreSQL": postgres.process, "proxy": proxy.process}
            with simulated_workers(site, games, options.workers, bool(old_source)) as workers:
                parts |= {"Redis": redis.process, "workers": workers}
                there = "SELECT count(*) FROM tournaments_worker"
                wait_for(lambda: ask(there) == options.workers, "the workers")
                start_round_robins(site, [field[event::events] for event in range(events)])
                found = watch(ask, parts, options.seconds)
            if not old_source:
                audit(ask)
            return found
        except AssertionError:
            print(site.output[-3000:], file=sys.stderr)
            raise
        finally:
            site.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--load", choices=LOADS, default="event")
    parser.add_argument("--workers", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--delay-us", type=int, default=1000)
    parser.add_argument("--alone", action="store_true", help="without release 1.0.0")
    options = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers stop too.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        games = folder / "games"
        prepare_games(games, LOADS[options.load], int(200 * (WARM_UP_SECONDS + options.seconds)))
        new = measure(folder / "new", games, options)
        print(f"This release: {new}", flush=True)
        if options.alone:
            return 0
        old = measure(folder / "old", games, options, source_of_release("1.0.0", folder / "source"))
        print(f"1.0.0: {old}")

    times = new.slices / old.slices
    verdicts = {
        f"{times:.1f} times 1.0.0; target {TARGET_TIMES}": times >= TARGET_TIMES,
        f"{new.connections} connections; target under {TARGET_CONNECTIONS}": (
            new.connections < TARGET_CONNECTIONS
        ),
    }
    for figure, met in verdicts.items():
        print(f"{figure}: {'met' if met else 'MISSED'}")
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
