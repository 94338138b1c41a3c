"""What does a game cost with a new process for each bot, in bare starts of bubblewrap?

A bare start runs `true` in new namespaces, with /usr, /proc, /dev and /tmp and no other guard.
Games and starts are timed on one core, in alternating rounds. Each round is a match of its own.
Release 1.0.0 runs this same file.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from aloka_engines.time_control import TimeControl
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes import choose_sandbox
from aloka_tournaments.arena.arena import Arena, MatchSettings

try:
    from aloka_tournaments.arena.bot_arguments import load_bot
except ImportError:  # Its place in 1.0.0.
    from aloka_tournaments.arena.sources import load_bot

TARGET = 1.5
GAMES = (100, 2)
"""In a match. The target is for the first: a sandbox is kept only from a bot's fifth start."""
INSTANT_BOT = Path(__file__).with_name("instant_bot.c")
_BARE_STARTS = 40
_BARE = [
    *("bwrap", "--unshare-all", "--ro-bind", "/usr", "/usr"),
    *("--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64"),
    *("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "/usr/bin/true"),
]


def measure(games: int, rounds: int) -> list[tuple[float, float]]:
    """For each round, the seconds of a game and of two bare starts."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    figures = []
    with tempfile.TemporaryDirectory() as builds:
        arena = Arena(choose_sandbox("bubblewrap"), Path(builds), Limits())
        bot = arena.prepare(*load_bot(str(INSTANT_BOT), arena.limits), "abapa")
        for seed in range(rounds):
            settings = MatchSettings("abapa", TimeControl(100), seed=seed, fresh=True)
            began = time.perf_counter()
            pairs = list(arena.play(bot, bot, settings, range(games // 2)))
            played = time.perf_counter()
            assert all(game.record.reason == "rules" for pair in pairs for game in pair)
            for _ in range(_BARE_STARTS):
                subprocess.run(_BARE, check=True)
            bare = (time.perf_counter() - played) / _BARE_STARTS
            figures.append(((played - began) / games, 2 * bare))
    return figures


def report(name: str, games: int, rounds: int, **environment: str) -> float:
    command = [sys.executable, "-P", __file__, "--games", str(games), "--rounds", str(rounds)]
    figures = json.loads(subprocess.check_output(command, env=os.environ | environment))
    game, bare = (1000 * median(column) for column in zip(*figures, strict=True))
    ratio = median(game / bare for game, bare in figures)
    print(
        f"{name}, matches of {games} games: {game:.1f} ms a game; "
        f"two bare starts: {bare:.1f} ms; ratio {ratio:.2f}"
    )
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--games", type=int, help="measure only this, and print JSON")
    options = parser.parse_args()
    if options.games:
        print(json.dumps(measure(options.games, options.rounds)))
        return 0

    from tests.support.releases import source_of_release

    with tempfile.TemporaryDirectory() as folder:
        old = source_of_release("1.0.0", Path(folder))
        report("1.0.0", GAMES[0], options.rounds, PYTHONPATH=old)
    ratios = [report("Now", games, options.rounds) for games in GAMES]
    print(f"Target at most {TARGET}: {'met' if ratios[0] <= TARGET else 'MISSED'}")
    return 0 if ratios[0] <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
