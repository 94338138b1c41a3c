import uuid

from django.conf import settings
from django.db import models

from aloka_tournaments.models.bots import Version
from aloka_tournaments.models.jobs import Job


class Run(Job):
    """One unrated game of a draft, for its author alone. Its job is the build and the game."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs", db_index=False
    )
    ruleset = models.CharField(max_length=30)
    opponent = models.ForeignKey(Version, models.PROTECT, related_name="+")
    seat = models.CharField(max_length=1)
    """The draft's."""
    seed = models.PositiveBigIntegerField()
    source = models.JSONField(default=dict, blank=True)
    """The fields of the draft's `BotSource`."""
    language = models.CharField(max_length=30, blank=True)
    extra_needs = models.TextField(blank=True)
    """As a version's."""

    outcome = models.JSONField(null=True, blank=True)
    """The fields of its `RunOutcome`."""
    waiting_since = models.DateTimeField()
    """It gives the place in the queue, which a run takes over from the one that it replaces."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["owner", "created_at"], name="run_by_owner"),
            models.Index(fields=["state", "due_at"], name="run_due"),
        ]

    def __str__(self) -> str:
        return self.title
