"""Plays a match to its end or its verdict, and reports it however it ends."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

from aloka.cli.author.playing.folder import MatchFolder
from aloka.cli.author.playing.json_stream import JsonStream
from aloka.cli.author.playing.report import Report
from aloka.cli.terminal import plain_console, printable
from aloka_tournaments.orders.local_match import LocalMatch
from aloka_tournaments.orders.playing import PlayedPair
from aloka_tournaments.ratings.comparison import STALE_PAIRS, Sprt


def play_match(
    local: LocalMatch, jobs: int, test: Sprt | None, folder: MatchFolder | None, as_json: bool
) -> None:
    report, console = Report.of(local, test), plain_console(stderr=True)
    stream = JsonStream() if as_json else None

    def count(pair: PlayedPair) -> None:
        report.add(pair)
        if stream:
            stream.write(pair)

    with ExitStack() as stack:
        stack.callback(
            lambda: stream.finish(report.figures()) if stream else report.print_summary()
        )
        if folder and folder.games:
            for pair in folder.saved_pairs():
                with uninterrupted():
                    count(pair)
            if _is_over(report):
                console.print(printable(f"The match in {folder.path} is already finished."))
                return
            console.print(printable(f"Resuming {folder.path} after {folder.games:,} games."))
            local = replace(local, order=replace(local.order, first_pair=folder.games // 2))
        try:
            with report.progress(jobs) as show_progress, closing(local.play(jobs)) as pairs:
                for pair in pairs:
                    with uninterrupted():
                        if folder:
                            folder.write(pair)
                        count(pair)
                    show_progress()
                    if _is_over(report):
                        break
        except KeyboardInterrupt:
            if folder:
                console.print(f"Stopped. To go on: {folder.resume_command}")
            raise


def _is_over(report: Report) -> bool:
    totals, test = report.totals, report.test
    if test and (test.verdict(totals.distinct.counts) or totals.stale_pairs >= STALE_PAIRS):
        return True
    return totals.games >= 2 * report.match.pairs


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the block, so that a pair is counted and written whole, or not at all."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
