"""`aloka rate`."""

import os
import sys
from collections.abc import Callable
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from aloka.cli.errors import CommandError, refusing
from aloka.cli.options import ruleset_names
from aloka.cli.terminal import printable

if TYPE_CHECKING:
    from aloka.cli.author.rating.counting import Count


def rate(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Game records, or CSV with south, north and result; - for standard input.",
        ),
    ],
    ruleset: Annotated[
        str | None,
        typer.Option(
            metavar="RULESET",
            help="Rate only this ruleset's games, and those that name none.",
            autocompletion=ruleset_names,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the ratings as JSON.")] = False,
) -> None:
    """Rate the players in files of games, as a site would.

    Example: aloka rate monday.jsonl results.csv
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads only slow such short sums down.
    from aloka.cli.author.playing.progress import show_progress
    from aloka.cli.author.rating import report
    from aloka.cli.author.rating.counting import Count
    from aloka_engines.rulesets.names import read_ruleset
    from aloka_tournaments.ratings.fit import fit_ratings
    from aloka_tournaments.ratings.margins import SAMPLES

    with refusing():
        ruleset = ruleset and read_ruleset(ruleset)
    count, step = Count(ruleset or None), ""
    with show_progress(None, lambda: count.games, lambda: step) as show:

        def on_sample(done: int) -> None:
            nonlocal step
            step = f"working out the margins, {done / SAMPLES:.0%}"
            show()

        for file in files:
            step = printable(f"reading {file}")
            _count_file(file, ruleset or None, count, show)
        fit = fit_ratings(count.tallies(), anchor=count.anchor(), on_sample=on_sample)
    if left_out := ", ".join(f"{games:,} {why}" for why, games in count.left_out.items()):
        print(f"Games left out: {left_out}.", file=sys.stderr)
    if not fit.estimates:
        raise CommandError("There is no game to rate.")
    print((report.as_json if as_json else report.as_table)(fit, count.names()))


def _count_file(file: Path, ruleset: str | None, count: "Count", show: Callable[[], None]) -> None:
    from aloka.cli.author.rating.game_files import read_results

    def warn(warning: str) -> None:
        print(printable(f"Warning: {file}: {warning}"), file=sys.stderr)

    is_empty = True
    with (
        refusing(about=str(file)),
        cast(BufferedReader, sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream,
    ):
        for result in read_results(stream, ruleset, warn):
            is_empty = False
            count.add(result)
            show()
        if is_empty:
            raise ValueError(
                "It holds no game. It should be JSON Lines, OGN, or CSV whose first line names "
                "the columns south, north and result."
            )
