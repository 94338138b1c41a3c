from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.models.assignments import Assignment
from aloka_tournaments.models.bots import Version
from aloka_tournaments.models.clubs import Club, new_code
from aloka_tournaments.models.matches import Match
from aloka_tournaments.models.moderation import LogLine
from aloka_tournaments.models.tournaments import Entry


class Notification(models.Model):
    """News for one person. It holds no text, so it follows names, rankings and the language."""

    class Kind(models.TextChoices):
        BUILD = "build", _("A build fails")
        DEADLINE = "deadline", _("A deadline is near, and you have no working version")
        START = "start", _("A tournament that you entered starts")
        RESULT = "result", _("A tournament that you entered ends")
        TEST = "test", _("A test reaches its verdict")
        GRADE = "grade", _("A grade is ready or changes")
        MODERATION = "moderation", _("An organiser’s decision concerns you or your bot")
        STOPPED = "stopped", _("A version that worked stops building")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=80)
    """Names the news among those of its kind, so that nobody gets it twice."""
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    """The person sees it only while a member."""

    version = models.ForeignKey(Version, models.CASCADE, null=True, blank=True, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    assignment = models.ForeignKey(
        Assignment, models.CASCADE, null=True, blank=True, related_name="+"
    )
    log_line = models.ForeignKey(LogLine, models.CASCADE, null=True, blank=True, related_name="+")
    fact = models.CharField(max_length=40, blank=True)
    """A verdict, a deadline or a grade's points, as it was then."""

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind", "key"], name="notification_once")
        ]

    def __str__(self) -> str:
        return f"notification {self.pk}"


class Announcement(models.Model):
    """Says that all who should hear of something have their notification."""

    key = models.CharField(max_length=100, unique=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


def unasked_kinds() -> list[str]:
    """A version that stops building loses matches, and its site may need a fix."""
    return [Notification.Kind.STOPPED.value]


class MailPreference(models.Model):
    """Which notifications a person also gets by e-mail."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="mail_preference"
    )
    kinds = models.JSONField(default=unasked_kinds)
    language = models.CharField(max_length=10, blank=True)
    stop_code = models.CharField(max_length=32, unique=True, default=new_code)
    """In the link that stops the e-mails, which needs no login."""

    def __str__(self) -> str:
        return f"the mail preference of user {self.pk}"
