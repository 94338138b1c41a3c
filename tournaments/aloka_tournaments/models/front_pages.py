import uuid

from django.db import models

from aloka_tournaments.models.tournaments import Tournament


class FrontPage(models.Model):
    """What its managers say about a contest. It belongs to the first stage."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="front_page"
    )
    name = models.CharField(max_length=100, blank=True)
    """Blank for that of the first stage."""
    rules = models.TextField(blank=True)
    prizes = models.TextField(blank=True)
    """Both in Markdown."""

    def __str__(self) -> str:
        return f"the front page of tournament {self.pk}"


class AnnouncedTime(models.Model):
    """A line of a contest's schedule, such as its ceremony. It starts nothing by itself."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    """Calendars know the line by it."""
    page = models.ForeignKey(FrontPage, models.CASCADE, related_name="times")
    title = models.CharField(max_length=100)
    at = models.DateTimeField()

    class Meta:
        ordering = ["at", "title"]

    def __str__(self) -> str:
        return self.title
