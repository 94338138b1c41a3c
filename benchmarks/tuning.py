"""How much of the Elo that a bot's defaults give away does `aloka tune` recover?

Real games of tunable_bot.c. What some values give away is measured by a match against the best.
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from aloka_sandbox.uploads.options import Option

TARGET = 0.8
BOT = Path(__file__).with_name("tunable_bot.c")
_MEASURING_SEED = 1_000_000

Values = Mapping[str, float]


class Case(NamedTuple):
    options: tuple[Option, ...]
    best: Values


CASES = {
    # The best values are written in the bot's source.
    "dials": Case(
        (
            Option("gain", 2.5, 0, 10),
            Option("scale", 120.0, 1, 200),
            Option("count", 7, 1, 10),
            Option("margin", 0.8, 0, 2),
            Option("unused", 0.5, 0, 1),
        ),
        {"gain": 6.5, "scale": 30, "count": 3, "margin": 0},
    ),
    # The best values are those of --survey, which does not use the tuner.
    "weights": Case(
        (Option("hoarding", 0.0, -0.5, 1), Option("mobility", 0.0, -1, 2)),
        {"hoarding": 0.05, "mobility": 0.25},
    ),
}
SURVEY = {"hoarding": (-0.1, 0, 0.05, 0.1, 0.2, 0.5), "mobility": (0, 0.1, 0.25, 0.5, 1, 2)}


def aloka(*arguments: object) -> Any:
    command = [sys.executable, "-m", "aloka", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def write_bot(folder: Path, case: Case) -> Path:
    folder.mkdir()
    shutil.copy(BOT, folder)
    lines = [option.toml_line(option.default) for option in case.options]
    (folder / "aloka.toml").write_text("\n".join(["[options]", *lines]))
    return folder


def given_away(bot: Path, best: Values, values: Values, games: int, seed: int, jobs: int) -> float:
    sides = [
        f"--{side}=option.{name}={value}"
        for side, own in (("first", best), ("second", values))
        for name, value in own.items()
    ]
    terms = "--games", games, "--seed", _MEASURING_SEED + seed, "--jobs", jobs
    return float(aloka("match", bot, bot, *sides, *terms)["elo"]["gap"])


def survey(bot: Path, case: Case, games: int, jobs: int) -> None:
    for point in itertools.product(*SURVEY.values()):
        values = dict(zip(SURVEY, point, strict=True))
        print(f"{values}: {-given_away(bot, case.best, values, games, 0, jobs):+.0f}", flush=True)


def measure(name: str, bot: Path, case: Case, asked: argparse.Namespace) -> bool:
    at_first = given_away(bot, case.best, {}, 2 * asked.measuring_games, 0, asked.jobs)
    print(f"{name}: the defaults give away {at_first:.0f} Elo.", flush=True)
    shares = []
    for seed in range(1, asked.seeds + 1):
        tuned = aloka("tune", bot, "--games", asked.games, "--seed", seed, "--jobs", asked.jobs)
        values = tuned["options"]
        left = given_away(bot, case.best, values, asked.measuring_games, seed, asked.jobs)
        shares.append(1 - left / at_first)
        print(f"  seed {seed}: {shares[-1]:.0%}, {tuned['verdict']}, {values}", flush=True)
    met = mean(shares) >= TARGET
    print(
        f"{name}: {asked.games} games recover {mean(shares):.0%} on average, and {min(shares):.0%} "
        f"at worst; target {TARGET:.0%} on average: {'met' if met else 'MISSED'}"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each run of aloka tune")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--measuring-games", type=int, default=6000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--survey", action="store_true", help="only play a grid of the weights")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ALOKA_DATA"] = f"{folder}/data"
        bots = {name: write_bot(Path(folder, name), case) for name, case in CASES.items()}
        if asked.survey:
            survey(bots["weights"], CASES["weights"], asked.measuring_games, asked.jobs)
            return 0
        verdicts = [measure(name, bots[name], CASES[name], asked) for name in asked.cases]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
