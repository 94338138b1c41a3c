"""Lets jobs into the queue a few at a time, in turn by user.

Every job belongs to a round, and a user has one job in each. A newcomer joins the round that is
being worked on, and so goes ahead of somebody else's long list.
"""

from dataclasses import dataclass
from typing import Generic

from django.db.models import Max, Min, Q, QuerySet

from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.registry import J
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.models import Job

UNCLAIMED = (Job.State.WAITING, Job.State.QUEUED)


@dataclass(frozen=True)
class Turns(Generic[J]):
    model: type[J]
    column: str
    """The one that holds a job's round."""

    def moving(self, capacity: Capacity) -> QuerySet[J]:
        """The unfinished jobs that no fault or missing language holds up."""
        served = self.model._default_manager.filter(queue__in=capacity.queues)
        return served.filter(Q(state__in=UNCLAIMED, attempts=0) | Q(state=Job.State.RUNNING))

    def next_round(self, own: Q, capacity: Capacity) -> int:
        """For a new job of the user whose jobs `own` selects."""
        rounds = self.moving(capacity).aggregate(
            begun=Max(self.column, filter=Q(state__in=Job.IN_FLIGHT)),
            first=Min(self.column, default=0),
            own=Max(self.column, filter=own, default=-1),
        )
        current: int = rounds["first"] if rounds["begun"] is None else rounds["begun"]
        return max(current, int(rounds["own"]) + 1)

    def position(self, job: J, capacity: Capacity) -> int | None:
        """From 1 for the next to begin. None unless it waits for its turn."""
        if job.state not in UNCLAIMED:
            return None
        own = getattr(job, self.column)
        earlier = Q(**{f"{self.column}__lt": own}) | Q(**{self.column: own}, pk__lt=job.pk)
        queued = Q(state=Job.State.QUEUED)
        ahead = earlier & queued if job.state == Job.State.QUEUED else earlier | queued
        return self.moving(capacity).filter(ahead, state__in=UNCLAIMED).count() + 1

    def dispatch(self, window: int, capacity: Capacity, held_back: Q | None = None) -> None:
        """The broker knows nothing of turns, so at most `window` jobs are in flight."""
        jobs = self.moving(capacity).exclude(held_back or Q())
        jobs = jobs.alias(waits=Q(state=Job.State.WAITING))
        # One query, so that two who dispatch at once choose the same jobs.
        first = list(jobs.order_by("waits", self.column, "pk").only("state", "queue")[:window])
        for job in first:
            if job.state == Job.State.WAITING:
                queues.enqueue(job)
