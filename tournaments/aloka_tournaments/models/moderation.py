"""What an event's managers have done to its entrants, and what it takes to undo that."""

from django.conf import settings
from django.db import models

from aloka_tournaments.models.bots import Bot
from aloka_tournaments.models.tournaments import Tournament

REASON_LENGTH = 300


class LogLine(models.Model):
    """It holds no name, so one that is later hidden or erased is gone from the log too."""

    class Act(models.TextChoices):
        DISQUALIFY = "disqualify"
        REINSTATE = "reinstate"
        HIDE = "hide"
        SHOW = "show"
        ADD_HELPER = "add-helper"
        REMOVE_HELPER = "remove-helper"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    act = models.CharField(max_length=20, choices=Act)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    bot = models.ForeignKey(Bot, models.SET_NULL, null=True, blank=True, related_name="+")
    helper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    part = models.CharField(max_length=20, blank=True)
    """Which of the bot's texts was hidden or shown."""
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.act} in tournament {self.tournament_id}"


class FirstRanking(models.Model):
    """The standings with which a tournament ended, once a later decision has replaced them."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="+"
    )
    standings = models.JSONField()

    def __str__(self) -> str:
        return f"the first ranking of tournament {self.pk}"


class HiddenText(models.Model):
    """An offensive text. Its column holds a stand-in, so nothing that reads the column shows it."""

    class Part(models.TextChoices):
        NAME = "name"
        AUTHOR = "author"
        DESCRIPTION = "description"
        COMMENTS = "comments"

    part = models.CharField(max_length=20, choices=Part)
    bot = models.ForeignKey(Bot, models.CASCADE, null=True, blank=True, related_name="hidden_texts")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="hidden_names"
    )
    """In place of `bot`, for an account's name."""
    tournament = models.ForeignKey(
        Tournament, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    """Where it was hidden."""
    original = models.TextField(blank=True)
    stand_in = models.CharField(max_length=60, blank=True)
    notes = models.JSONField(default=dict, blank=True)
    """By version's id. They are hidden with the description."""

    def __str__(self) -> str:
        return f"hidden text {self.pk}"
