"""A worker holds a job under a lease. If the lease runs out, the job is tried again.

Every step is a conditional update, so that of two who race only one goes on.
"""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.db.models import F, QuerySet

from aloka_tournaments.jobs import faults
from aloka_tournaments.jobs.queues import after, queue_row
from aloka_tournaments.jobs.registry import J
from aloka_tournaments.models import Job
from aloka_tournaments.orders.observer import StoppingError

MAX_ATTEMPTS = 5
_LONGEST_PAUSE_SECONDS = 300

logger = logging.getLogger(__name__)


class ClaimLostError(Exception):
    """The job went to somebody else, or was cancelled. What was done for it is dropped."""


@dataclass
class Claim(Generic[J]):
    job: J
    started: float = field(default_factory=time.monotonic)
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
        logger.info("The job is no longer ours", extra={"work": job.title})
        # Whoever cancelled it may be waiting for this process.
        model._default_manager.filter(pk=pk, state=Job.State.CANCELLED).update(due_at=None)
    except StoppingError:
        queue_row(job, claim.row(), attempts=job.attempts - 1)
    except Exception as error:
        message = faults.log_fault(job.title, error)
        close_old_connections()
        if faults.is_outage(error):
            # So that the pauses stay short, and work resumes soon after the outage.
            job.attempts = min(job.attempts, MAX_ATTEMPTS)
        # If the database is what failed, the lease runs out and the sweep takes over.
        with suppress(DatabaseError):
            retry_later(job, claim.row(), message)


def process_name() -> str:
    return f"{socket.gethostname()[:100]}:{os.getpid()}"


def retry_later(job: J, row: QuerySet[J], message: str, pause: float | None = None) -> None:
    """Record a fault. The sweep sends the job again after a pause that doubles with each."""
    if job.attempts >= MAX_ATTEMPTS:
        state, ticket, pause = Job.State.STALLED, "", None
    else:
        state, ticket = Job.State.QUEUED, secrets.token_hex(16)
    if pause is None:
        pause = min(2 ** (job.attempts - 1), _LONGEST_PAUSE_SECONDS)
    attempts = min(job.attempts, 2 * MAX_ATTEMPTS)
    if row.update(state=state, token=ticket, due_at=after(pause), attempts=attempts):
        faults.record_fault(job.title, message, job.event_id, job.worker)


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
