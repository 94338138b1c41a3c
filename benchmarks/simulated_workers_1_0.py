"""Workers of release 1.0.0, with its own code to claim and store, but with no bot to run.

`python simulated_workers_1_0.py GAMES COUNT` needs that release in `PYTHONPATH`. Each worker is one
process with one connection to the database, where a real one has 14.
"""

import base64
import json
import os
import pickle
import random
import sys
import time
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import django
import redis


def work(number, pairs):
    from aloka_engines.records import GameRecord
    from aloka_tournaments import tasks
    from aloka_tournaments.services import workers
    from aloka_tournaments.work import playing

    def play(piece):
        """That release checks nothing, so any pair will do."""
        games = json.loads(random.choice(pairs))
        for game in games:
            game["record"] = GameRecord(**{name: game["record"][name] for name in known})
        return [SimpleNamespace(**game) for game in games]

    known = [each.name for each in fields(GameRecord)]
    playing._Slice.play = play
    toolchains = {"python": {"title": "Python", "version": "3", "flags": ""}}
    presence = workers.Presence(1, 1, "bubblewrap", toolchains, f"w{number}", f"m{number}")
    by_name = {task.name: task for task in (tasks.play, tasks.rate)}
    broker, next_report = redis.Redis.from_url(os.environ["REDIS_URL"]), 0
    while True:
        if time.monotonic() >= next_report:
            workers.report(presence)
            next_report = time.monotonic() + workers.REPORT_SECONDS
        queues = ["aloka:games.python"] + ["aloka:short"] * (number == 0)
        if found := broker.brpop(queues[::-1], timeout=1):
            message = json.loads(found[1])
            by_name[message["headers"]["task"]](*json.loads(base64.b64decode(message["body"]))[0])


def main(games, count):
    os.environ["DJANGO_SETTINGS_MODULE"] = "aloka.settings"
    django.setup()
    import aloka_tournaments.tasks  # noqa: F401  # Before the forks, which then share it.

    pairs = list(pickle.loads(Path(games).read_bytes()).values())
    for number in range(int(count)):
        if not os.fork():
            work(number, pairs)
    os.wait()  # None ends by itself, unless it fails.


if __name__ == "__main__":
    main(*sys.argv[1:])
