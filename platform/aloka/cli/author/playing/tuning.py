"""Plays the games of `aloka tune`, then its last match, and reports however they end."""

import json
from contextlib import closing
from dataclasses import replace

from aloka.cli.author.playing.play import uninterrupted
from aloka.cli.author.playing.progress import show_progress
from aloka.cli.author.playing.report import Report, describe, list_values
from aloka.cli.author.playing.tuning_report import TuningReport
from aloka.cli.terminal import plain_console, printable
from aloka_tournaments.orders.local_match import LocalMatch
from aloka_tournaments.orders.playing import PlayOrder
from aloka_tournaments.orders.tuning import LocalTuning
from aloka_tournaments.ratings.spsa import Spsa


def play_tuning(tuning: LocalTuning, check_pairs: int, jobs: int, as_json: bool) -> None:
    settings = tuning.settings
    bot = tuning.workshop.contestant(tuning.bot, settings.ruleset)
    tuner = Spsa(bot.program.plan.options, tuning.pairs, settings.seed)
    report = TuningReport(bot, tuner, settings.seed)
    plain_console(stderr=True).print(
        printable(f"Tuning {bot.name} in {2 * tuning.pairs:,} games: {describe(settings, jobs)}.")
    )
    try:
        _tune(tuning, report, jobs)
        if check_pairs and report.has_changes:
            _check(tuning, report, check_pairs, jobs)
        report.is_finished = True
    finally:
        if as_json:
            print(json.dumps(report.figures()), flush=True)
        else:
            report.print_summary()


def _tune(tuning: LocalTuning, report: TuningReport, jobs: int) -> None:
    def standing() -> str:
        forfeits = f"; forfeits: {report.forfeit_count:,}" if report.forfeit_count else ""
        return list_values(report.tuner.best().items()) + forfeits

    with (
        show_progress(2 * tuning.pairs, lambda: report.games, standing) as show,
        closing(tuning.play(report.tuner, jobs)) as played,
    ):
        for duel, pair in played:
            with uninterrupted():
                report.add(duel, pair)
            show()


def _check(tuning: LocalTuning, report: TuningReport, pairs: int, jobs: int) -> None:
    """With another seed: the games that chose the values would flatter them."""
    tuned = replace(tuning.bot, name="tuned", options=tuple(report.tuner.best().items()))
    settings = replace(tuning.settings, seed=tuning.settings.seed + 1)
    order = PlayOrder(tuned, replace(tuning.bot, name="defaults"), settings, pairs)
    local = LocalMatch(order, tuning.workshop)
    match = report.last_match = Report.of(local)
    with match.progress(jobs) as show, closing(local.play(jobs)) as played:
        for pair in played:
            with uninterrupted():
                match.add(pair)
            show()
