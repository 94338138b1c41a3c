"""A site that is kept busy while it is broken, and that is watched through its database."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path

import psutil
import psycopg

from tests.support.servers import wait_for
from tests.support.site import Site

PATIENCE_SECONDS = 180

# It sleeps, so that a pair lasts long enough to be hit on any machine.
BOT = """
import random, sys, time
for line in sys.stdin:
    words = line.split()
    if words[0] == "game":
        chance = random.Random(words[3])
        print("ready", flush=True)
    elif words[0] == "turn":
        time.sleep(0.0005)
        print(words[-1] if chance.random() < {habit} else chance.choice(words[3:]), flush=True)
"""
HABITS = (0.0, 0.2, 0.4, 0.6, 0.8)
EVENTS = (
    {"format": "round-robin", "games_per_match": 10},
    {"format": "double-elimination", "games_per_match": 20},
    {"format": "swiss", "games_per_match": 20},
)


class BusySite(Site):
    """With `postgres` and `redis`, each part is a command of its own."""

    def __init__(self, folder, postgres=None, redis=None, *, workers=2, **settings):
        # A frozen worker keeps its core, which no other site should have to wait for.
        settings["ALOKA_CORE_LOCKS"] = str(folder / "cores")
        if postgres:
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}
        super().__init__(folder, "--workers", str(workers), **settings)
        self.data = Path(self.environment["ALOKA_DATA"])
        self.postgres, self.redis, self.workers = postgres, redis, workers
        self.tournaments = []
        self._events = cycle(EVENTS)

    def serve(self):
        if not self.postgres:
            return super().serve()
        self.start_web_and_scheduler()
        for number in range(self.workers):
            self.start_worker(number)
        return self.server

    def start_web_and_scheduler(self):
        self.scheduler = self.spawn("scheduler")
        self.start_web()

    def start_web(self):
        self.server = self.spawn("web", "--port", str(self.port))
        self.wait_until_up(self.server)

    def start_worker(self, number):
        return self.spawn("worker", "--workers", "1")

    def enrol(self, habits=HABITS):
        uploads = [
            self.upload(f"habit {habit}", "bot.py", BOT.format(habit=habit)) for habit in habits
        ]
        assert all(version["status"] == "ready" for version in uploads), uploads
        self.entrants = [self.house_version("greedy"), *(version["id"] for version in uploads)]

    def keep_busy(self):
        """Have two events running, so that both cores always have a match."""
        while self.count("tournaments_tournament WHERE status = 'running'") < 2:
            self.tournaments.append(self.start_tournament(self.entrants, **next(self._events)))

    def rows(self, query):
        if self.postgres:
            connection = psycopg.connect(self.environment["DATABASE_URL"])
        else:
            connection = sqlite3.connect(self.data / "aloka.sqlite3", timeout=60)
        with closing(connection):
            return connection.execute(query).fetchall()

    def count(self, source):
        return self.rows(f"SELECT count(*) FROM {source}")[0][0]

    def games(self):
        return self.count("tournaments_game")

    def wait_for(self, condition, what):
        """A site that has been kept busy stays so meanwhile."""

        def look():
            if self.tournaments:
                self.keep_busy()
            return condition()

        return wait_for(look, what, PATIENCE_SECONDS)

    def claims(self):
        """The match and token of each slice in play, by the process that plays it."""
        running = "SELECT worker, id, token FROM tournaments_match WHERE state = 'running'"
        ours = {part.pid: part for part in self.parts("games")}
        return {
            ours[pid]: (match, token)
            for worker, match, token in self.rows(running)
            if (pid := int(worker.rpartition(":")[2])) in ours
        }

    def commands(self):
        return [psutil.Process(process.pid) for process in self.processes if process.poll() is None]

    def parts(self, name=""):
        """Those that our commands have forked, and whose name starts so."""
        children = [child for command in self.commands() for child in command.children()]
        return [child for child in children if name_of(child).startswith(f"aloka-{name}")]

    def seconds_to_play_again(self):
        """Until the site answers, and a game is stored that no earlier claim could have stored."""
        began = time.monotonic()
        self.wait_until_up(self.server)
        earlier = [match for match, _ in self.claims().values()]
        last = self.rows("SELECT coalesce(max(id), 0) FROM tournaments_game")[0][0]
        newer = f"tournaments_game WHERE id > {last}"
        if earlier:
            newer += f" AND match_id NOT IN ({', '.join(map(str, earlier))})"
        self.wait_for(lambda: self.count(newer), "the next game")
        return time.monotonic() - began

    def wait_for_every_worker(self):
        """One that never takes work again would hide behind the other."""
        earlier, playing = set(self.claims().values()), set()

        def have_all_played():
            playing.update(part for part, claim in self.claims().items() if claim not in earlier)
            return len(playing) >= min(self.workers, len(os.sched_getaffinity(0)))

        self.wait_for(have_all_played, "every worker to play again")


class KeyedSite(BusySite):
    """Each worker has a key and a data folder of its own, and none of the site's settings."""

    def __init__(self, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self._keys = {}

    def start_worker(self, number):
        return self.spawn("worker", "--workers", "1", **self.settings_of_worker(number))

    def settings_of_worker(self, number):
        if number not in self._keys:
            self._keys[number] = self.run("worker-key", f"machine-{number}").stdout.strip()
        unset = {name: "" for name in self.environment if name.startswith(("ALOKA_", "DATABASE_"))}
        return unset | {
            "ALOKA_WORKER_KEY": self._keys[number],
            "ALOKA_URL": self.url,
            "ALOKA_DATA": str(self.folder / f"machine-{number}"),
            "ALOKA_CORE_LOCKS": self.environment["ALOKA_CORE_LOCKS"],
        }


def name_of(process):
    """Empty once it has ended."""
    with suppress(psutil.NoSuchProcess):
        if process.status() != psutil.STATUS_ZOMBIE:
            return process.name()
    return ""


def has_bots(worker):
    """A single sandbox may be a build."""
    return list(map(name_of, worker.children())).count("bwrap") >= 2


def sandboxes_under(folder):
    """The ids of those that show their program something in `folder`."""
    return [
        process.pid
        for process in psutil.process_iter(["name", "cmdline"])
        if process.info["name"] == "bwrap"
        and str(folder) in " ".join(process.info["cmdline"] or ())
    ]


def family(*processes):
    """These processes and all that they have started, parents first."""
    members = list(processes)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            members += process.children(recursive=True)
    return members


def signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
