"""Stand-ins for sandboxed bots, for tests of the referee. They run only the project's own code."""

import random
import subprocess
import sys

from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_engines.referee.game import GameSetup, Side, play_game
from aloka_engines.referee.player import Forfeit
from aloka_engines.time_control import TimeControl


class ScriptedPlayer:
    """Gives its replies in order: a line, a line with its time, or an exception to raise.

    Then it resigns. `transcript` holds what it heard (>), said (<) and suffered.
    """

    def __init__(self, *replies):
        self.replies = list(replies)
        self.transcript = []
        self.limits = []

    def send(self, data):
        self.transcript += [f"> {line}" for line in data.decode().splitlines()]

    def ask(self, data, limit_ms):
        self.send(data)
        self.limits.append(limit_ms)
        reply = self.next_reply()
        if isinstance(reply, Exception):
            raise reply
        line, ms = reply if isinstance(reply, tuple) else (reply, 1.0)
        line = line if isinstance(line, bytes) else line.encode()
        self.transcript.append(f"< {line.decode(errors='replace')}")
        return line, ms

    def next_reply(self):
        return self.replies.pop(0) if self.replies else "resign"

    def restart(self):
        self.transcript.append("restart")


class FirstMovePlayer(ScriptedPlayer):
    """The least bot that the protocol promises will play every ruleset."""

    def next_reply(self):
        words = self.transcript[-1].split()[1:]
        return "ready" if words[0] == "game" else words[3]


class PipePlayer:
    """A real Python process that is charged no time, so that a busy machine changes no result."""

    def __init__(self, source):
        self.source = source
        self.process = None

    def send(self, data):
        if self.process is None:
            self.process = subprocess.Popen(
                [sys.executable, "-c", self.source], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def ask(self, data, limit_ms):
        self.send(data)
        line = self.process.stdout.readline()
        if not line:
            raise Forfeit("crash", "exited")
        return line, 0.0

    def restart(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None


def referee(south, north, ruleset="awale", time="100ms", dialects=("aloka", "aloka"), **options):
    """One game between two players, with no opening unless asked."""
    setup = GameSetup(ruleset, TimeControl.parse(time), 8731, options.pop("opening_plies", 0))
    sides = Side("alpha", south, dialects[0]), Side("beta", north, dialects[1])
    return play_game(setup, *sides, **options)


def random_game(ruleset, seed, start=None):
    """A finished game of random moves, with random set-ups."""
    chance = random.Random(seed)
    state, moves = get_ruleset(ruleset).start(start), []
    while state.result is None:
        if state.setting_up:
            pits = chance.choices(range(16), k=32)
            moves.append(",".join(str(pits.count(pit)) for pit in range(16)))
        else:
            moves.append(chance.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return GameRecord(
        ruleset,
        "alpha",
        "beta",
        start=start,
        moves=moves,
        times_ms=[0] * len(moves),
        comments=[""] * len(moves),
        result=state.result,
        reason="rules",
        scores=state.scores,
    )
