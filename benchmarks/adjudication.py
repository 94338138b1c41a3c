"""How much core time does adjudication save, and how often would playing on change its result?

Champions of nearly equal nodes play the same number of pairs in three ways: with neither the book
nor adjudication, with the book, and with both. They repeat their moves, so the second match shows
how the games of the third would have ended. One sequential test is mostly luck, so many are drawn
from each match's pairs. The interval comes from drawing the matches themselves again.

Templates think by the clock and never repeat a game. So their games are played to the end, and the
judge then follows the moves as it would have done.
"""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import binomtest

from aloka_engines.records import GameRecord
from aloka_engines.rulesets import RULESETS
from aloka_engines.time_control import TimeControl
from aloka_sandbox.interface import Command, Process, Restarter, Sandbox
from aloka_sandbox.limits import Limits
from aloka_sandbox.starters.templates import template_files
from aloka_tournaments.arena.arena import Arena, Contestant, MatchSettings
from aloka_tournaments.champion.books import book
from aloka_tournaments.champion.judge import ChampionJudge
from aloka_tournaments.ratings.comparison import Sprt
from benchmarks.matches import Pair, arena, games_of, lead, play, prepare, verdict

MOST_TIME = 2 / 3
MOST_CHANGED = 0.02
MORE_NODES = 1.2
PAIRINGS = [
    *combinations_with_replacement(("alphabeta", "mcts", "neural"), 2),
    ("random", "random"),
]
PAIRS_BETWEEN_CHECKS = 4
TESTS, REDRAWN_MATCHES, TESTS_FOR_A_REDRAWN_MATCH = 1000, 100, 30


class MeteredSandbox:
    """Adds up the processor time of every program that it starts, start-up included."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.seconds = 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sandbox, name)

    def start(self, command: Command, limits: Limits) -> Process:
        return self._metered(self._sandbox.start(command, limits))

    def restarter(self, command: Command, limits: Limits) -> Restarter:
        restarter = self._sandbox.restarter(command, limits)
        return replace(restarter, start=lambda: self._metered(restarter.start()))

    def _metered(self, process: Any) -> Any:
        ask = process.ask

        def metered(data: bytes, limit_ms: float) -> tuple[bytes, float]:
            line, ms = ask(data, limit_ms)
            self.seconds += ms / 1000
            return line, ms

        process.ask = metered
        return process


@dataclass(frozen=True)
class TimedMatch:
    pairs: list[Pair]
    seconds: float
    """Of the bots, the judge and the referee, for a pair."""

    @property
    def half_points(self) -> np.ndarray:
        return np.array([round(2 * sum(game.first_points for game in pair)) for pair in self.pairs])


def timed_match(bots: list[Contestant], settings: MatchSettings, pairs: int) -> TimedMatch:
    metered = Arena.open()
    meter = metered.sandbox = MeteredSandbox(metered.sandbox)  # type: ignore[assignment]
    began = time.process_time()
    played = list(metered.play(bots[0], bots[1], settings, range(pairs)))
    return TimedMatch(played, (time.process_time() - began + meter.seconds) / pairs)


def pairs_to_a_verdict(
    sprt: Sprt, half_points: np.ndarray, tests: int, random: np.random.Generator
) -> float:
    """The mean, over tests whose pairs are drawn from these."""
    shares, total = np.bincount(half_points, minlength=5) / len(half_points), 0
    for _ in range(tests):
        counts = random.multinomial(PAIRS_BETWEEN_CHECKS, shares)
        while not sprt.verdict(counts.tolist()):
            counts += random.multinomial(PAIRS_BETWEEN_CHECKS, shares)
        total += counts.sum()
    return total / tests


def report_time(ruleset: str, matches: dict[str, TimedMatch], sprt: Sprt, seed: int) -> bool:
    random, seconds = np.random.default_rng(seed), {}
    for name, match in matches.items():
        pairs, elo = pairs_to_a_verdict(sprt, match.half_points, TESTS, random), lead(match.pairs)
        seconds[name] = pairs * match.seconds
        print(
            f"  {name}: {elo.elo:+.0f} ±{elo.margin:.0f} Elo, {match.seconds:.3f} s a pair, "
            f"{pairs:.0f} pairs and {seconds[name]:.0f} s to a verdict"
        )

    def redrawn(match: TimedMatch) -> float:
        again = random.choice(match.half_points, len(match.pairs))
        return match.seconds * pairs_to_a_verdict(sprt, again, TESTS_FOR_A_REDRAWN_MATCH, random)

    ratios = [
        redrawn(matches["both"]) / redrawn(matches["neither"]) for _ in range(REDRAWN_MATCHES)
    ]
    low, high = np.percentile(ratios, [5, 95])
    ratio = seconds["both"] / seconds["neither"]
    doubt = ", within the noise" if low <= MOST_TIME <= high else ""
    print(
        f"{ruleset}, champions: adjudication leaves "
        f"{matches['both'].seconds / matches['book'].seconds:.2f} of a pair's time. With the book, "
        f"a verdict takes {ratio:.2f} of the time (90% interval {low:.2f} to {high:.2f}); "
        f"target at most {MOST_TIME:.2f}: {verdict(ratio <= MOST_TIME)}{doubt}"
    )
    return ratio <= MOST_TIME


def report_changes(title: str, changed: list[bool], games: int) -> bool:
    if not changed:
        print(f"{title}: none of {games} games was adjudicated, so the target is not shown")
        return False
    share = binomtest(sum(changed), len(changed))
    low, high = share.proportion_ci()
    met = share.statistic < MOST_CHANGED
    print(
        f"{title}: {len(changed)} of {games} games adjudicated; playing on changes {sum(changed)}, "
        f"{share.statistic:.1%} (95% interval {low:.1%} to {high:.1%}); "
        f"target under {MOST_CHANGED:.0%}: {verdict(met)}",
        flush=True,
    )
    return met


def champion(ruleset: str, nodes: int) -> Contestant:
    bot = prepare("house:champion", ruleset)
    command = replace(bot.program.command, argv=(*bot.program.command.argv, "--nodes", str(nodes)))
    return replace(bot, program=replace(bot.program, command=command))


def between_champions(ruleset: str, options: argparse.Namespace) -> bool:
    bots = [champion(ruleset, round(options.nodes * share)) for share in (MORE_NODES, 1)]
    neither = MatchSettings(ruleset, TimeControl(1000), options.seed)
    with_book = replace(neither, lines=book(ruleset))
    ways = {"neither": neither, "book": with_book, "both": replace(with_book, adjudicate=True)}
    matches = {name: timed_match(bots, way, options.pairs) for name, way in ways.items()}
    changed = []
    for short, full in zip(
        *(games_of(matches[way].pairs) for way in ("both", "book")), strict=True
    ):
        assert short.record.moves == full.record.moves[: len(short.record.moves)]
        if short.record.reason == "adjudicated":
            changed.append(short.record.result != full.record.result)
    is_quick = report_time(ruleset, matches, options.sprt, options.seed)
    return report_changes(f"{ruleset}, champions", changed, 2 * options.pairs) and is_quick


def template(name: str, ruleset: str) -> Contestant:
    with tempfile.TemporaryDirectory() as folder:
        for filename, content in template_files(name).items():
            Path(folder, filename).write_bytes(content)
        return prepare(folder, ruleset)


def ruling_on(record: GameRecord, judge: ChampionJudge) -> tuple[str | None, int]:
    """The result that the judge would have given, and after how many moves."""
    adjudicator, states = judge.begin_game(), record.states()
    for count, (before, after) in enumerate(pairwise(states), 1):
        is_asked = not (before.setting_up or before.ply < record.opening_plies or after.result)
        if is_asked and (ruling := adjudicator.rule(after, record.moves[:count])):
            return ruling.result, count
    return None, len(record.moves)


def between_templates(ruleset: str, options: argparse.Namespace) -> bool:
    changed, games = [], 0
    for number, names in enumerate(PAIRINGS):
        first, second = (template(name, ruleset) for name in names)
        seed = options.seed * len(PAIRINGS) + number
        played = play(first, second, ruleset, options.time, options.template_games, seed)
        # A forfeit on a busy machine says nothing of the position.
        records = [game.record for game in games_of(played) if not game.forfeiter]
        with closing(arena().prepare_judge(ruleset)) as judge:
            rulings = [(record, *ruling_on(record, judge)) for record in records]
        own = [result != record.result for record, result, _ in rulings if result]
        kept = sum(moves for *_, moves in rulings) / sum(len(record.moves) for record in records)
        print(
            f"  {' against '.join(names)}: {len(own)} of {len(records)} adjudicated, "
            f"{sum(own)} changed, {kept:.0%} of the moves played",
            flush=True,
        )
        changed += own
        games += len(records)
    return report_changes(f"{ruleset}, templates", changed, games)


def main() -> int:
    parts = {"champions": between_champions, "templates": between_templates}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--ruleset", choices=RULESETS, action="append", help="default: awale, mweso"
    )
    parser.add_argument("--between", choices=parts, action="append", help="default: both")
    parser.add_argument("--nodes", type=int, default=20_000, help="the weaker champion's")
    parser.add_argument("--pairs", type=int, default=250, help="in each match of the champions")
    parser.add_argument("--sprt", type=Sprt.parse, default=Sprt(0, 30))
    parser.add_argument("--template-games", type=int, default=40, help="for each pairing")
    parser.add_argument("--time", type=TimeControl.parse, default="10ms", help="the templates'")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = [
        parts[part](ruleset, options)
        for ruleset in options.ruleset or ("awale", "mweso")
        for part in options.between or parts
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
