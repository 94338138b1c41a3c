"""The life of a job: queued, claimed under a lease, then stored or tried again.

Every step is a conditional update, so that of two who race only one goes on. Times come from the
database's clock, the only one that all machines share.
"""

import logging
import os
import secrets
import socket
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Generic, TypeVar

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.models import Fault, Job
from aloka_tournaments.services.revisions import announce
from aloka_tournaments.services.stored_text import storable

MAX_ATTEMPTS = 5

logger = logging.getLogger(__name__)
J = TypeVar("J", bound=Job)


class ClaimLostError(Exception):
    """The job went to somebody else, or was cancelled. What was done for it is dropped."""


class StoppingError(Exception):
    """The worker was told to stop, and hands its job back."""


@dataclass
class Claim(Generic[J]):
    job: J
    lost: threading.Event = field(default_factory=threading.Event)

    def row(self) -> QuerySet[J]:
        """The job's row, while it is still ours."""
        return type(self.job)._default_manager.filter(pk=self.job.pk, token=self.job.token)

    def settle(self, state: Job.State, **changes: Any) -> None:
        """Store the work and give up the claim. Call it in the transaction that stores the rest."""
        if not self.row().update(state=state, token="", due_at=None, attempts=0, **changes):
            raise ClaimLostError
        self.job.state = state
        for name, value in changes.items():
            setattr(self.job, name, value)


def after(seconds: float) -> Combinable:
    return Now() + timedelta(seconds=seconds)


def send(task: str, queue: str, *arguments: object) -> None:
    """Send a task once the transaction commits. If the broker is down, the sweep sends it again."""

    def publish() -> None:
        try:
            current_app.send_task(task, arguments, queue=queue, ignore_result=True)
        except Exception as error:
            logger.warning("Cannot reach the broker", extra={"task": task, "error": str(error)})

    transaction.on_commit(publish)


def enqueue(job: Job) -> bool:
    """Queue a job that waits. False if somebody else has already."""
    waiting = type(job)._default_manager.filter(pk=job.pk, state=Job.State.WAITING)
    return _queue(job, waiting)


def claim_job(model: type[J], pk: object, ticket: str) -> Claim[J] | None:
    """None if the message is stale: somebody has the job, or it was queued anew or cancelled."""
    token = secrets.token_hex(16)
    jobs = model._default_manager.filter(pk=pk)
    jobs.filter(state=Job.State.QUEUED, token=ticket).update(
        state=Job.State.RUNNING,
        token=token,
        due_at=after(settings.ALOKA_LEASE_SECONDS),
        attempts=F("attempts") + 1,
        worker=process_name(),
    )
    job = jobs.filter(token=token).first()
    return Claim(job) if job else None


@contextmanager
def claiming(model: type[J], pk: object, ticket: str) -> Iterator[Claim[J] | None]:
    """Claim a job, and renew its lease for the length of the block.

    Whatever goes wrong inside is recorded as a fault, and the job is tried again later.
    """
    claim = claim_job(model, pk, ticket)
    if claim is None:
        yield None
        return

    job = claim.job
    try:
        with _renewing(claim):
            yield claim
    except ClaimLostError:
        logger.info("The job is no longer ours", extra={"work": _describe(job)})
    except StoppingError:
        _queue(job, claim.row(), attempts=job.attempts - 1)
    except Exception as error:
        expected = isinstance(error, SandboxFaultError | OSError | DatabaseError)
        message = str(error) if expected else f"Internal error: {error!r}"
        extra = {"work": _describe(job), "error": message}
        logger.warning("Fault", extra=extra, exc_info=not expected)
        close_old_connections()
        # If the database is what failed, the lease runs out and the sweep takes over.
        with suppress(DatabaseError):
            _retry_later(job, claim.row(), message, pause=2 ** (job.attempts - 1))


def recover(model: type[J], served: Collection[str]) -> None:
    """Send again what is overdue: a message that may be lost, or the job of a dead worker.

    Messages go only to the queues that are `served`: in others they would just pile up.
    """
    overdue = model._default_manager.filter(due_at__lt=Now())
    for job in overdue.filter(state=Job.State.RUNNING):
        row = overdue.filter(pk=job.pk, token=job.token)
        _retry_later(job, row, "The worker stopped answering.", pause=0)
    for job in overdue.filter(state=Job.State.QUEUED, queue__in=served):
        # The ticket stays, so that a message that is only slow keeps its place in the queue.
        row = overdue.filter(pk=job.pk, token=job.token)
        if row.update(due_at=after(settings.ALOKA_LEASE_SECONDS)):
            send(job.task, job.queue, str(job.pk), job.token)


def retry(jobs: QuerySet[J]) -> int:
    """Give those of `jobs` that faults have stopped a new set of attempts."""
    stalled = jobs.filter(state=Job.State.STALLED)
    return sum(_queue(job, stalled.filter(pk=job.pk), attempts=0) for job in stalled)


def release(model: type[J]) -> None:
    """Have the sweep send all work in flight anew, when no worker or message can have it."""
    in_flight = model._default_manager.filter(state__in=Job.IN_FLIGHT)
    in_flight.update(state=Job.State.QUEUED, token=secrets.token_hex(16), due_at=Now(), attempts=0)


def process_name() -> str:
    return f"{socket.gethostname()[:100]}:{os.getpid()}"


def _queue(job: J, row: QuerySet[J], **changes: Any) -> bool:
    ticket = secrets.token_hex(16)
    due_at = after(settings.ALOKA_LEASE_SECONDS)
    if not row.update(state=Job.State.QUEUED, token=ticket, due_at=due_at, **changes):
        return False
    send(job.task, job.queue, str(job.pk), ticket)
    return True


def _retry_later(job: J, row: QuerySet[J], message: str, pause: float) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        changed = row.update(state=Job.State.STALLED, token="", due_at=None)
    else:
        ticket = secrets.token_hex(16)
        changed = row.update(state=Job.State.QUEUED, token=ticket, due_at=after(pause))
    if changed:
        tournament_id = getattr(job, "tournament_id", None)
        Fault.objects.create(
            worker=job.worker,
            work=_describe(job),
            tournament_id=tournament_id,
            message=storable(message),
        )
        announce(tournament_id)


def _describe(job: Job) -> str:
    return f"{job._meta.verbose_name} {job.pk}"


@contextmanager
def _renewing(claim: Claim[J]) -> Iterator[None]:
    finished = threading.Event()
    lease = settings.ALOKA_LEASE_SECONDS

    def renew() -> None:
        while not finished.wait(lease / 5):
            try:
                if not claim.row().update(due_at=after(lease)):
                    claim.lost.set()
                    break
            except DatabaseError:
                connection.close()
        connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
