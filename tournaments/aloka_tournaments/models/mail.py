from django.db import models

from aloka_tournaments.models.clubs import Club
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.notifications import Notification


class Mail(Job):
    """One e-mail in the outbox. It is `DONE` once sent or refused, and `CANCELLED` if given up."""

    key = models.CharField(max_length=150, unique=True)
    """Names what the mail is about, so that it is queued only once."""
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="mails")
    """The club whose limit it counts against, and with which it is erased."""
    notification = models.OneToOneField(
        Notification, models.CASCADE, null=True, blank=True, related_name="+"
    )
    """If it has one, its address and its text are found only when it is sent."""
    may_have_gone = models.BooleanField(default=False)
    """A notification is rather lost than sent twice. This is set before each try."""
    to = models.CharField(max_length=254)
    subject = models.TextField()
    body = models.TextField(blank=True)
    """It may hold a secret link, so it is erased when the mail leaves the outbox."""
    refusal = models.TextField(blank=True)
    """The mail server's answer, if it will never take this mail."""
    queued_at = models.DateTimeField()
    send_at = models.DateTimeField()
    """Later than `queued_at` if the mail server has asked us to come back."""

    class Meta:
        indexes = [models.Index(fields=["state", "send_at"], name="mail_turn")]
