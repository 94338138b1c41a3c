from django.db import models

from aloka_tournaments.models.tournaments import Tournament
from aloka_tournaments.models.worker_keys import key_reference


class Worker(models.Model):
    """One `aloka worker`, with all its processes, for as long as it keeps reporting."""

    name = models.CharField(max_length=120, primary_key=True)
    key = key_reference()
    """Null if it has the database instead."""
    machine = models.CharField(max_length=64)
    """The same for containers that share a kernel, and so its cores."""
    cores = models.PositiveSmallIntegerField()
    slots = models.PositiveSmallIntegerField()
    """Games that it plays at once."""
    sandbox = models.CharField(max_length=30)
    toolchains = models.JSONField()
    """For each language that is on, the fields of its `Installed`."""
    started_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Pulse(models.Model):
    """A minute in which a scheduler ran."""

    minute = models.DateTimeField(primary_key=True)
    games = models.PositiveBigIntegerField()
    """All that the site had stored when the minute began."""
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"pulse at {self.minute:%H:%M}"


class Fault(models.Model):
    """A failure of the platform. The work that it met is tried again."""

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    worker = models.CharField(max_length=120, blank=True)
    work = models.CharField(max_length=120)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="faults"
    )
    message = models.TextField()

    def __str__(self) -> str:
        return f"fault in {self.work}"
