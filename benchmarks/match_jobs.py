"""Does `aloka match` use a second core, and does its memory stay flat over a long match?"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import psutil

from benchmarks.ply_cost import INSTANT_BOT

TARGET_SPEED_UP = 1.7
FLAT_GROWTH = 0.02
"""Of the memory in use after the first tenth of the games."""


def command(games: int, jobs: int, *more: str) -> list[str]:
    return [
        *(sys.executable, "-m", "aloka", "match", str(INSTANT_BOT), str(INSTANT_BOT)),
        *("--ruleset", "abapa", "--seed", "1", "--games", str(games), "--jobs", str(jobs), *more),
    ]


def seconds_to_play(games: int, jobs: int) -> float:
    """The whole command's, start-up included."""
    began = time.perf_counter()
    subprocess.run(command(games, jobs), check=True, capture_output=True)
    return time.perf_counter() - began


def report_speed_up(games: int, repeats: int) -> bool:
    seconds_to_play(2, 1)  # Builds the bot.
    runs = [(seconds_to_play(games, 1), seconds_to_play(games, 2)) for _ in range(repeats)]
    one, two = (median(column) for column in zip(*runs, strict=True))
    met = one / two >= TARGET_SPEED_UP
    print(
        f"{games} games: {games / one:.0f} a second with --jobs 1, {games / two:.0f} with "
        f"--jobs 2; {one / two:.2f} times (medians of {repeats}); "
        f"target at least {TARGET_SPEED_UP:g}: {'met' if met else 'MISSED'}"
    )
    return met


def report_memory(games: int) -> bool:
    """The resident memory of the command and its jobs, as its JSON streams by, a game a line."""
    # The last sample is early enough that the match cannot have ended behind the pipe's buffer.
    marks, megabytes = (games // 10, games - 500), []
    with subprocess.Popen(
        command(games, 2, "--json"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as match:
        assert match.stdout
        parent = psutil.Process(match.pid)
        for played, _ in enumerate(match.stdout):
            if played in marks:
                processes = [parent, *parent.children()]
                megabytes.append(sum(p.memory_info().rss for p in processes) / 2**20)
    if match.returncode:
        raise subprocess.CalledProcessError(match.returncode, match.args)
    early, late = megabytes
    met = late <= early * (1 + FLAT_GROWTH)
    print(
        f"Memory with --jobs 2 --json: {early:.1f} MB after {marks[0]} games, {late:.1f} MB after "
        f"{marks[1]}; target flat (within {FLAT_GROWTH:.0%}): {'met' if met else 'MISSED'}"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in each timed run")
    parser.add_argument("--repeats", type=int, default=3, help="0 leaves the timing out")
    parser.add_argument("--memory-games", type=int, default=100_000, help="0 leaves memory out")
    options = parser.parse_args()
    if 0 < options.memory_games < 1000:
        parser.error("--memory-games must be 0, or at least 1000")

    verdicts = []
    with tempfile.TemporaryDirectory() as data:
        os.environ["ALOKA_DATA"] = data
        if options.repeats:
            verdicts.append(report_speed_up(options.games, options.repeats))
        if options.memory_games:
            verdicts.append(report_memory(options.memory_games))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
