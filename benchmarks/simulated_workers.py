"""Keyed workers that take real messages and use the real routes, but run no bot.

`python -m benchmarks.simulated_workers GAMES PORT KEY...` is a thread for each key. Their games are
random and legal, and most are played beforehand, since the site needs the cores.
"""

import base64
import json
import os
import pickle
import random
import sys
import threading
import time
from http.client import HTTPConnection
from pathlib import Path

import redis

from aloka.keyed_worker.client import claim_request
from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_engines.referee.openings import choose_opening
from aloka_engines.referee.pairs import plan_pair
from aloka_tournaments.jobs.presence import REPORT_SECONDS, Presence
from aloka_tournaments.keyed import protocol
from aloka_tournaments.keyed.protocol import decode, encode
from aloka_tournaments.orders.playing import PlayOrder

TOOLCHAINS = {"python": {"title": "Python", "version": "3", "flags": ""}}


def play_pair(settings, pair):
    """As plain values, with no names yet."""
    lines, plies = settings.openings(["aloka"])
    planned = plan_pair(settings.ruleset, settings.time_control, settings.seed, pair, plies, lines)
    return [_play(*game) for game in planned]


def _play(setup, first_is_south):
    chance = random.Random(setup.seed)
    state, moves = get_ruleset(setup.ruleset).start(), list(setup.line)
    for move in moves:
        state = state.play(move)
    while state.setting_up:  # The house bots of Mweso have their ladders too.
        moves.append(chance.choice(state.legal_moves()))
        state = state.play(moves[-1])
    if (left := setup.opening_plies - state.ply) > 0:
        draw = setup.opening_seed, setup.opening_number
        for move in choose_opening(setup.ruleset, state.position, left, *draw):
            moves.append(move)
            state = state.play(move)
    opening_plies = state.ply
    inputs = dict.fromkeys("SN", "")
    while state.result is None:
        inputs[state.to_move] += f"go {state.position} 100\n"
        moves.append(chance.choice(state.legal_moves()))
        state = state.play(moves[-1])
    record = GameRecord(
        setup.ruleset,
        "",
        "",
        seed=setup.seed,
        time_control=str(setup.time_control),
        moves=moves,
        opening_plies=opening_plies,
        times_ms=[round(chance.uniform(1, 90), 1) for _ in moves],
        comments=[""] * len(moves),
        result=state.result,
        reason="rules",
        scores=tuple(state.scores),
    )
    game = {"first_is_south": first_is_south, "logs": dict.fromkeys("SN", ""), "inputs": inputs}
    return json.loads(encode(game | {"record": record}))


def named(games, first, second):
    for game in games:
        south, north = (first, second) if game["first_is_south"] else (second, first)
        yield game | {"record": game["record"] | {"south": south, "north": north}}


class Worker:
    def __init__(self, number, port, key, prepared):
        self._presence = Presence(1, 1, "bubblewrap", TOOLCHAINS, f"w{number}", f"m{number}")
        self._http = HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Authorization": f"Bearer {key}",
            "Content-Type": "application/json",
            protocol.RELEASE_HEADER: protocol.RELEASE,
        }
        self._prepared = prepared

    def run(self):
        broker, next_report = redis.Redis.from_url(os.environ["REDIS_URL"]), 0
        while True:
            if time.monotonic() >= next_report:
                self._post("report", self._presence)
                next_report = time.monotonic() + REPORT_SECONDS
            if found := broker.brpop(["aloka:games.python"], timeout=1):
                message = json.loads(found[1])
                arguments = json.loads(base64.b64decode(message["body"]))[0]
                self._work(claim_request(message["headers"]["task"], *arguments))

    def _work(self, request):
        if not (answer := self._post("claims", request)):
            return
        grant = json.loads(answer)
        order = decode(PlayOrder, grant["order"])
        ready = self._prepared.pop((order.settings.seed, order.first_pair), None)
        games = json.loads(ready) if ready else play_pair(order.settings, order.first_pair)
        outcome = list(named(games, order.first.name, order.second.name))
        self._post(f"claims/{grant['token']}/outcome", outcome)

    def _post(self, route, value):
        self._http.request("POST", protocol.ROOT + route, encode(value), self._headers)
        response = self._http.getresponse()
        answer = response.read()
        # A challenge's slice may be taken back.
        assert response.status in (200, 204, protocol.Status.CLAIM_LOST), (route, answer)
        return answer


def main(games, port, *keys):
    prepared = pickle.loads(Path(games).read_bytes())
    threading.excepthook = lambda failure: (sys.excepthook(*failure[:3]), os._exit(1))
    for number, key in enumerate(keys):
        threading.Thread(target=Worker(number, int(port), key, prepared).run).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
