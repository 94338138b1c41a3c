"""Failures of the platform, kept where organisers see them."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import caches
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.events.revisions import raise_play_revision
from aloka_tournaments.jobs.queues import after
from aloka_tournaments.models import Fault
from aloka_tournaments.stored_text import storable

logger = logging.getLogger(__name__)

_POSTGRESQL_DISK_FULL = "53100"
_FULL_KEY = "database-full"
_FULL_SECONDS = 30
_REPEAT_SECONDS = 60
_SCHEDULER = "scheduler"


def is_full_database(error: BaseException | None) -> bool:
    cause = error.__cause__ if isinstance(error, OperationalError) else None
    codes = (getattr(cause, "sqlstate", None), getattr(cause, "sqlite_errorname", None))
    return _POSTGRESQL_DISK_FULL in codes or "SQLITE_FULL" in codes


def is_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def is_outage(error: BaseException) -> bool:
    """Whether it says nothing about the work that met it."""
    return is_full_disk(error) or isinstance(error, OperationalError | InterfaceError)


def note_if_full(error: BaseException | None) -> None:
    """A full database cannot store its own fault, so this one is kept in the cache."""
    if is_full_database(error):
        with suppress(OSError):
            caches["shared"].set(_FULL_KEY, True, _FULL_SECONDS)


def was_database_full() -> bool:
    """In the last half minute."""
    return bool(caches["shared"].get(_FULL_KEY))


def log_fault(work: str, error: Exception) -> str:
    """Returns its message."""
    message = _message_of(error)
    logger.warning("Fault", extra={"work": work, "error": message}, exc_info=_is_bug(error))
    note_if_full(error)
    return message


def record_fault(work: str, message: str, tournament_id: int | None, worker: str) -> None:
    try:
        with transaction.atomic():
            raise_play_revision(tournament_id)
            Fault.objects.create(
                worker=worker, work=work, tournament_id=tournament_id, message=storable(message)
            )
    except DatabaseError as error:
        note_if_full(error)


@contextmanager
def contained(work: str, tournament_id: int | None = None) -> Iterator[None]:
    """A failure in the block costs only the block, and is recorded once a minute.

    It is for the scheduler, which meets the same bad row twice a second.
    """
    try:
        yield
    except Exception as error:
        # If the database does not answer at all, this raises, and the scheduler waits for it.
        same = Fault.objects.filter(work=work, at__gt=after(-_REPEAT_SECONDS))
        message = storable(_message_of(error))
        if not same.filter(message=message).exists():
            if not (is_full_database(error) and was_database_full()):
                log_fault(work, error)
            record_fault(work, message, tournament_id, _SCHEDULER)
        note_if_full(error)


def of_the_scheduler() -> QuerySet[Fault]:
    """Those that it may still be meeting."""
    return Fault.objects.filter(worker=_SCHEDULER, at__gt=after(-1.5 * _REPEAT_SECONDS))


def _is_bug(error: Exception) -> bool:
    return not isinstance(error, SandboxFaultError | OSError | DatabaseError)


def _message_of(error: Exception) -> str:
    return f"Internal error: {error!r}" if _is_bug(error) else str(error)
