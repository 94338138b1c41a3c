"""Puts jobs in the queue. A message holds only a job's id, and the ticket that claims it."""

import logging
import secrets
from datetime import timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now

from aloka_tournaments.jobs import offers
from aloka_tournaments.jobs.registry import J, kind_of
from aloka_tournaments.models import Job

logger = logging.getLogger(__name__)


def after(seconds: float) -> Combinable:
    """By the database's clock, the only one that all machines share."""
    return Now() + timedelta(seconds=seconds)


def send(job: Job, ticket: str) -> None:
    """Send once the transaction commits. If the broker is down, the sweep sends it again."""
    kind = kind_of(type(job))
    task, arguments = kind.task, (str(job.pk), ticket)
    if not kind.is_portable and not offers.is_database_worker_live():
        return  # Nobody listens. The scheduler finds the job in the database.
    if not (queue := offers.choose_address(job.queue)):
        return

    def publish() -> None:
        try:
            current_app.send_task(task, arguments, queue=queue, ignore_result=True)
        except Exception as error:
            logger.warning("Cannot reach the broker", extra={"task": task, "error": str(error)})

    transaction.on_commit(publish)


def length(queue: str) -> int:
    """How many messages the broker holds in a queue. Zero, if it does not answer."""
    try:
        with current_app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            return int(channel.queue_declare(queue).message_count)
    except Exception:  # Each broker has its own kinds, and `send` will report them.
        return 0


def enqueue(job: Job) -> bool:
    """Queue a job that waits. False if somebody else has already."""
    waiting = type(job)._default_manager.filter(pk=job.pk, state=Job.State.WAITING)
    return queue_row(job, waiting)


def retry(jobs: QuerySet[J]) -> int:
    """Give those of `jobs` that faults have stopped a new set of attempts."""
    stalled = jobs.filter(state=Job.State.STALLED)
    return sum(queue_row(job, stalled.filter(pk=job.pk), attempts=0) for job in stalled)


def release(model: type[J]) -> None:
    """Have the sweep send all work in flight anew, when no worker or message can have it."""
    in_flight = model._default_manager.filter(state__in=Job.IN_FLIGHT)
    in_flight.update(state=Job.State.QUEUED, token=secrets.token_hex(16), due_at=Now(), attempts=0)


def queue_row(job: J, row: QuerySet[J], **changes: Any) -> bool:
    ticket = secrets.token_hex(16)
    due_at = after(settings.ALOKA_LEASE_SECONDS)
    if not row.update(state=Job.State.QUEUED, token=ticket, due_at=due_at, **changes):
        return False
    send(job, ticket)
    return True
