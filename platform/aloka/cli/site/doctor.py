"""`aloka doctor`."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress

from aloka.cli.errors import CommandError
from aloka.cli.site.startup import has_worker_key, set_up_django, set_up_keyed_worker
from aloka.cli.terminal import plain_console, printable
from aloka.operations.diagnosis.findings import Finding, Verdict

_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAILED: "bold red"}
_MARGIN = 20


def doctor() -> None:
    """Test each sandbox, language and service, and say how to fix what fails.

    It changes nothing.

    Example: aloka doctor
    """
    console, failed = plain_console(), []
    for verdict, subject, text in _examine():
        lines = printable(text).strip().replace("\n", "\n" + " " * _MARGIN)
        console.print(f"{verdict:<8}", style=_COLOURS[verdict], end="")
        console.print(f"{subject:<{_MARGIN - 8}}{lines}")
        if verdict == Verdict.FAILED:
            failed.append(subject)
    if failed:
        raise CommandError(f"Aloka cannot work here until you fix: {', '.join(failed)}.")
    console.print("Aloka can work here.")


def _examine() -> Iterator[Finding]:
    from aloka.operations.diagnosis.machine import check_machine
    from aloka_tournaments.folders import data_folder

    yield from check_machine()
    if has_worker_key():
        yield _check_key()
        return

    # Loading the settings makes the data folder and a secret key, which is a first start's job.
    cache = data_folder() / "cache"  # Reading the cache makes its folder too.
    absent = [path for path in (cache, *cache.parents) if not os.path.exists(path)]  # noqa: PTH110
    if "ALOKA_SECRET_KEY_FILE" not in os.environ:
        os.environ["ALOKA_SECRET_KEY"] = secrets.token_urlsafe()
    try:
        set_up_django()
    except CommandError as error:
        yield Finding(Verdict.FAILED, "settings", str(error))
    else:
        from aloka.operations.diagnosis.services import check_services

        yield from check_services()
    finally:
        for folder in absent:
            with suppress(OSError):
                folder.rmdir()


def _check_key() -> Finding:
    try:
        set_up_keyed_worker()
        from aloka.keyed_worker import starting

        return Finding(Verdict.OK, "site", starting.check())
    except CommandError as error:
        return Finding(Verdict.FAILED, "site", str(error))
