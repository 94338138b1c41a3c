"""Brings back work that was lost: a dead worker's job, a lost message, a stalled job."""

from collections import Counter

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from aloka_tournaments.jobs import leases, offers, queues
from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.jobs.registry import KINDS, J, kind_of
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.keyed import strikes
from aloka_tournaments.models import HeldOrder, Job, Strike

_SILENCE = "The worker stopped answering."
_LEASES_BEFORE_DOUBT = 10
"""Junk in a queue can stand in for a lost message, so a long wait has one sent in any case."""


def recover(model: type[J], capacity: Capacity) -> None:
    overdue = model._default_manager.filter(due_at__lt=Now())
    if not overdue.filter(state__in=Job.BEGUN).exists():
        return  # Nearly always, and the queries below would take time from the games.
    for job in overdue.filter(state=Job.State.RUNNING):
        with contained(job.title, job.event_id):
            row = overdue.filter(pk=job.pk, token=job.token)
            if held := HeldOrder.objects.filter(pk=job.token).first():
                strikes.blame(held, job, row, Strike.Cause.DROPPED, _SILENCE)
            else:
                leases.retry_later(job, row, _SILENCE, pause=0)
    # In a queue that nobody serves, messages would just pile up.
    served = overdue.filter(queue__in=capacity.queues)
    # Otherwise the scheduler takes the job from its row, and a resend would only put that off.
    if kind_of(model).is_portable or offers.is_database_worker_live():
        _resend_lost(served.filter(state=Job.State.QUEUED))
    _retry_stalled(model, capacity)


def _resend_lost(overdue: QuerySet[J]) -> None:
    """A queue has lost nothing if the broker holds a message for each of its jobs."""
    jobs = list(overdue)
    if not jobs:
        return
    expected: Counter[str] = Counter()
    for kind in KINDS:  # Kinds may share a queue, and one's messages must not hide another's loss.
        if kind.queue == kind_of(overdue.model).queue:
            queued = kind.model._default_manager.filter(state=Job.State.QUEUED)
            expected.update(queued.values_list("queue", flat=True))
    places = {name: offers.addresses(name).keys() for name in expected}
    short = {
        name
        for name in places.keys() & {job.queue for job in jobs}
        if sum(map(queues.length, places[name]))
        < sum(count for other, count in expected.items() if places[other] & places[name])
    }
    long_ago = queues.after(-_LEASES_BEFORE_DOUBT * settings.ALOKA_LEASE_SECONDS)
    doubted = set(overdue.filter(due_at__lt=long_ago).values_list("pk", flat=True))
    for job in jobs:
        with contained(job.title, job.event_id):
            # The ticket stays, so that a message that is only slow keeps its place in the queue.
            row = overdue.filter(pk=job.pk, token=job.token)
            is_lost = job.queue in short or job.pk in doubted
            if is_lost and row.update(due_at=queues.after(settings.ALOKA_LEASE_SECONDS)):
                queues.send(job, job.token)


def _retry_stalled(model: type[J], capacity: Capacity) -> None:
    """A few at a time, and once each, since the cause may still be there."""
    jobs = kind_of(model).in_hand().filter(queue__in=capacity.queues)
    due = jobs.filter(state=Job.State.STALLED, due_at__lt=Now())
    if candidates := list(due.order_by("due_at")[: capacity.slots]):
        retried = jobs.filter(state__in=Job.IN_FLIGHT, attempts__gte=leases.MAX_ATTEMPTS)
        for job in candidates[retried.count() :]:
            with contained(job.title, job.event_id):
                row = model._default_manager.filter(pk=job.pk, state=Job.State.STALLED)
                queues.queue_row(job, row)
