"""Do the clocks ignore load? Real games at 100ms, beside twice as many busy processes as cores."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from aloka_engines.records import GameRecord
from aloka_engines.time_control import TimeControl
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes import choose_sandbox
from aloka_sandbox.uploads import Upload
from aloka_tournaments.arena.arena import Arena, Contestant, MatchSettings
from aloka_tournaments.arena.cores import usable_cores

RULESET = "awale"
LIMIT = TimeControl(100)
TARGET_SPINNER_SHARE = 0.10
SOURCE = Path(__file__).with_name("thinking_bot.c")


def bot(
    arena: Arena, name: str, ms: int, in_thread: bool = False, spin: bool = False
) -> Contestant:
    settings = f"#define THINK_MS {ms}\n#define IN_THREAD {in_thread:d}\n#define SPIN {spin:d}\n"
    return arena.prepare(name, Upload("bot.c", settings.encode() + SOURCE.read_bytes()), RULESET)


@contextmanager
def busy_processes(number: int) -> Iterator[None]:
    # Each has a session of its own, or the kernel would give them one share between them.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"
    with ExitStack() as running:
        for _ in range(number):
            process = subprocess.Popen([sys.executable, "-c", spin], start_new_session=True)
            running.enter_context(process)
            running.callback(process.kill)
        yield


def games(
    arena: Arena, first: Contestant, second: Contestant, seed: int
) -> Generator[GameRecord, None, None]:
    with closing(arena.play(first, second, MatchSettings(RULESET, LIMIT, seed), count())) as pairs:
        for pair in pairs:
            yield from (game.record for game in pair)


def times_of(name: str, record: GameRecord) -> list[float]:
    seat = "S" if record.south == name else "N"
    movers = [state.to_move for state in record.states()]
    played = list(zip(movers, record.times_ms, strict=False))[record.opening_plies :]
    return [ms for mover, ms in played if mover == seat]


def play_moves(arena: Arena, first: Contestant, second: Contestant, moves: int) -> list[GameRecord]:
    """Games on every core at once, until their bots have made that many moves."""

    def on_one_core(seed: int) -> list[GameRecord]:
        records, made = [], 0
        with closing(games(arena, first, second, seed)) as played:
            while made < moves / cores:
                records.append(record := next(played))
                made += max(1, len(record.moves) - record.opening_plies)
        return records

    cores = len(usable_cores())
    with ThreadPoolExecutor(cores) as pool:
        return [record for records in pool.map(on_one_core, range(cores)) for record in records]


def report(figure: str, target: str, met: bool) -> bool:
    print(f"{figure}. Target: {target}. {'Met' if met else 'MISSED'}.", flush=True)
    return met


def within_the_limit(arena: Arena, moves: int) -> bool:
    records = play_moves(arena, bot(arena, "one", 80), bot(arena, "two", 80), moves)
    times = [ms for record in records for name in ("one", "two") for ms in times_of(name, record)]
    forfeits = sum(record.reason != "rules" for record in records)
    figure = (
        f"80 ms of work: {forfeits} forfeits in {len(times):,} moves, "
        f"charged {min(times):.1f} to {max(times):.1f} ms"
    )
    return report(figure, "none", forfeits == 0)


def past_the_limit(arena: Arena, number: int, in_thread: bool) -> bool:
    slow = bot(arena, "slow", 150, in_thread)
    records = play_moves(arena, slow, bot(arena, "instant", 0), number)
    lost = sum(
        record.reason == "timeout"
        and record.result == ("N" if record.south == "slow" else "S")
        and not times_of("slow", record)
        for record in records
    )
    where = " in a second thread" if in_thread else ""
    figure = (
        f"150 ms of work{where}: lost on time at its first move in {lost} of {len(records)} games"
    )
    return report(figure, "all", lost == len(records))


def spinning(arena: Arena, moves: int) -> bool:
    records = play_moves(
        arena, bot(arena, "spinner", 0, spin=True), bot(arena, "thinker", 80), moves
    )
    # A bot is charged all its work since its last answer, so the records hold all that it took.
    spun, thought = (
        sum(sum(times_of(name, record)) for record in records) for name in ("spinner", "thinker")
    )
    figure = f"A bot that always spins took {spun / thought:.1%} of its opponent's processor time"
    return report(
        figure, f"under {TARGET_SPINNER_SHARE:.0%}", spun < TARGET_SPINNER_SHARE * thought
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=2000, help="of 80 ms (default: %(default)s)")
    parser.add_argument("--games", type=int, default=50, help="of 150 ms (default: %(default)s)")
    parser.add_argument("--sandbox")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as builds:
        arena = Arena(choose_sandbox(options.sandbox), Path(builds), Limits())
        cores = len(usable_cores())
        print(f"{arena.sandbox.check()}\n{2 * cores} busy processes on {cores} cores.", flush=True)
        with busy_processes(2 * cores):
            met = [
                within_the_limit(arena, options.moves),
                past_the_limit(arena, options.games, in_thread=False),
                past_the_limit(arena, options.games, in_thread=True),
                spinning(arena, options.moves // 5),
            ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
