"""A worker holds a job under a lease. If the lease runs out, the job is tried again.

Every step is a conditional update, so that of two who race only one goes on.
"""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.db.models import CharField, F, QuerySet

from aloka_tournaments.jobs import faults
from aloka_tournaments.jobs.observing import ClaimLostError as ClaimLostError
from aloka_tournaments.jobs.presence import process_name
from aloka_tournaments.jobs.queues import after, queue_row
from aloka_tournaments.jobs.registry import KINDS, J, kind_of
from aloka_tournaments.models import Job
from aloka_tournaments.models.rows import Blank, Change, Select, blanks
from aloka_tournaments.orders.observer import StoppingError

MAX_ATTEMPTS = 5
_LONGEST_PAUSE_SECONDS = 300

logger = logging.getLogger(__name__)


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
        settling = _settling(type(self.job), *changes)
        if not settling.run(pk=self.job.pk, token=self.job.token, state=state, **changes):
            raise ClaimLostError
        self.job.state = state
        for name, value in changes.items():
            setattr(self.job, name, value)

    def renew(self) -> bool:
        return bool(self.row().update(due_at=after(settings.ALOKA_LEASE_SECONDS)))

    def hand_back(self) -> bool:
        return hand_back(self.job, self.row())


def claim_job(
    model: type[J],
    pk: object,
    ticket: str,
    token: str | None = None,
    worker: str | None = None,
    key_id: int | None = None,
) -> Claim[J] | None:
    """None if the message is stale: somebody has the job, or it was queued anew or cancelled.

    With the `token` of a claim that still stands, it gives that claim again.
    """
    token = token or secrets.token_hex(16)
    claimer = {"worker": worker or process_name(), "worker_key": key_id}
    try:
        _claiming(model, settings.ALOKA_LEASE_SECONDS).run(
            pk=pk, token=ticket, new_token=token, **claimer
        )
    except OverflowError:  # SQLite has no id so large.
        return None
    return find_claim(model, pk, token)


def find_claim(model: type[J], pk: object, token: str) -> Claim[J] | None:
    job = _finding(model).first(pk=pk, token=token)
    return Claim(job) if job else None


def _with_token(model: type[J]) -> QuerySet[J]:
    return model._default_manager.filter(**blanks(model, "pk", "token"))


@cache
def _claiming(model: type[Job], lease_seconds: int) -> Change:
    return Change(
        _with_token(model).filter(state=Job.State.QUEUED),
        state=Job.State.RUNNING,
        token=Blank("new_token", CharField()),
        due_at=after(lease_seconds),
        attempts=F("attempts") + 1,
        **blanks(model, "worker", "worker_key"),
    )


@cache
def _finding(model: type[Job]) -> Select[Any]:
    jobs = _with_token(model)
    if related := kind_of(model).related:
        own = [field.name for field in model._meta.fields]
        tables = {column.rpartition("__")[0] for column in related}
        jobs = jobs.select_related(*tables).only(*own, *related)
    return Select(jobs)


@cache
def _settling(model: type[Job], *changed: str) -> Change:
    changes = blanks(model, "state", *changed)
    return Change(_with_token(model), token="", due_at=None, attempts=0, **changes)


@contextmanager
def claiming(model: type[J], pk: object, ticket: str) -> Iterator[Claim[J] | None]:
    """Claim a job, and renew its lease for the length of the block."""
    claim = claim_job(model, pk, ticket)
    if claim is None:
        yield None
        return
    with guarding(claim), _renewing(claim):
        yield claim


@contextmanager
def guarding(claim: Claim[J]) -> Iterator[None]:
    """Whatever goes wrong inside is recorded as a fault, and the job is tried again later."""
    job = claim.job
    try:
        yield
    except ClaimLostError:
        logger.info("The job is no longer ours", extra={"work": job.title})
        let_go(type(job), job.pk)
    except StoppingError:
        claim.hand_back()
    except Exception as error:
        message = faults.log_fault(job.title, error)
        close_old_connections()
        if faults.is_outage(error):
            # So that the pauses stay short, and work resumes soon after the outage.
            job.attempts = min(job.attempts, MAX_ATTEMPTS)
        # If the database is what failed, the lease runs out and the sweep takes over.
        with suppress(DatabaseError):
            retry_later(job, claim.row(), message)


def let_go(model: type[J], pk: object) -> None:
    """Whoever cancelled a job may be waiting for its worker."""
    model._default_manager.filter(pk=pk, state=Job.State.CANCELLED).update(due_at=None)


def hand_back(job: J, row: QuerySet[J], pause: float = 0) -> bool:
    """Queue it as if it had not been claimed. After a pause, it is the sweep that sends it."""
    attempts = max(job.attempts - 1, 0)
    if not pause:
        return queue_row(job, row, attempts=attempts)
    waiting = {"state": Job.State.QUEUED, "token": secrets.token_hex(16), "due_at": after(pause)}
    return bool(row.update(**waiting, attempts=attempts))


def extend_keyed_leases() -> None:
    """After an outage of the site, in which keyed workers played on but could renew nothing."""
    for kind in KINDS:
        running = kind.model._default_manager.filter(state=Job.State.RUNNING, due_at__isnull=False)
        running.exclude(worker_key=None).update(due_at=after(settings.ALOKA_LEASE_SECONDS))


def retry_later(job: J, row: QuerySet[J], message: str, pause: float | None = None) -> bool:
    """Record a fault. The sweep sends the job again after a pause that doubles with each."""
    if job.attempts >= MAX_ATTEMPTS:
        state, ticket, pause = Job.State.STALLED, "", None
    else:
        state, ticket = Job.State.QUEUED, secrets.token_hex(16)
    if pause is None:
        pause = min(2 ** (job.attempts - 1), _LONGEST_PAUSE_SECONDS)
    attempts = min(job.attempts, 2 * MAX_ATTEMPTS)
    if not row.update(state=state, token=ticket, due_at=after(pause), attempts=attempts):
        return False
    faults.record_fault(job.title, message, job.event_id, job.worker)
    return True


@contextmanager
def _renewing(claim: Claim[J]) -> Iterator[None]:
    finished = threading.Event()
    lease = settings.ALOKA_LEASE_SECONDS

    def renew() -> None:
        while not finished.wait(lease / 5):
            try:
                if not claim.renew():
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
