from typing import ClassVar

from django.db import models

from aloka_tournaments.models.worker_keys import key_reference


class Job(models.Model):
    """A row that a worker works on. `jobs/` moves it between these states."""

    class State(models.TextChoices):
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"
        STALLED = "stalled"  # Stopped by faults, and tried again only now and then.
        DONE = "done"
        CANCELLED = "cancelled"

    IN_FLIGHT: ClassVar = (State.QUEUED, State.RUNNING)
    BEGUN: ClassVar = (*IN_FLIGHT, State.STALLED)
    UNFINISHED: ClassVar = (State.WAITING, *BEGUN)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    queue = models.TextField(blank=True)
    token = models.CharField(max_length=32, blank=True)
    """Queued: what a message must carry to claim the row. Running: the claim's own."""
    due_at = models.DateTimeField(null=True, blank=True)
    """When the sweep looks for its message, ends its lease, or retries it if it is stalled.

    On a cancelled job: until when its worker may still be busy with it.
    """
    attempts = models.PositiveSmallIntegerField(default=0)
    """Claims in a row that stored nothing."""
    worker = models.CharField(max_length=120, blank=True)
    worker_key = key_reference()
    """That of its latest claim. Null if that worker had the database instead."""

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        """In logs and faults."""
        return f"{self._meta.verbose_name} {self.pk}"

    @property
    def event_id(self) -> int | None:
        """The tournament whose organiser should hear of its faults."""
        return getattr(self, "tournament_id", None)
