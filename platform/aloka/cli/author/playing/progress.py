"""The progress of many games, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from aloka.cli.terminal import plain_console

_REDRAW_SECONDS = 0.2
_LOG_LINE_SECONDS = 10


@contextmanager
def show_progress(
    total: int | None, games: Callable[[], int], standing: Callable[[], str]
) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each pair: it draws a bar, or logs a line now and then."""
    console = plain_console(stderr=True)
    counter = [BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()]
    # No thread redraws the bar, since jobs are forked.
    bar = Progress(
        *(counter if total else [TextColumn("{task.completed} games")]),
        TextColumn("{task.description}", markup=False),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total, completed=games())
    interval = _REDRAW_SECONDS if console.is_interactive else _LOG_LINE_SECONDS
    due = time.monotonic() + interval

    def show() -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + interval
        if console.is_interactive:
            bar.update(task, completed=games(), description=standing(), refresh=True)
        else:
            console.print(f"{games():,} games: {standing()}")

    with bar if console.is_interactive else nullcontext():
        yield show
