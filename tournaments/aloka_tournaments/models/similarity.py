from django.db import models

from aloka_tournaments.models.assignments import Assignment
from aloka_tournaments.models.bots import Version
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.tournaments import Tournament


class SimilarityReport(Job):
    """Pairs of versions that are alike. It holds ids, scores and hashes: no code and no name."""

    assignment = models.OneToOneField(
        Assignment, models.CASCADE, null=True, blank=True, related_name="similarity_report"
    )
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, null=True, blank=True, related_name="similarity_report"
    )
    wanted = models.JSONField(default=list)
    """For each version to compare: its id, its authors, and whether it is a reference."""
    signature = models.CharField(max_length=64, blank=True)
    """Of `wanted`. The pairs belong to it once the job is done."""
    pairs = models.JSONField(default=list)
    """Two ids and a score each, the most alike first."""
    remarks = models.JSONField(default=list)
    """An id and a fingerprint's remark, for each version that was not compared whole."""
    common = models.BinaryField(default=b"")
    made_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title


class SourceFingerprint(models.Model):
    """Kept for some days, so that a report reads only the versions that are new to it."""

    version = models.OneToOneField(Version, models.CASCADE, primary_key=True, related_name="+")
    method = models.PositiveSmallIntegerField()
    hashes = models.BinaryField()
    remark = models.CharField(max_length=20, blank=True)
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"fingerprint of version {self.pk}"
