from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db import models
from django.utils import timezone

from aloka_tournaments.models.tournaments import Tournament

LAPSES_AFTER = timedelta(hours=1)


class Scene(StrEnum):
    BRACKET = "bracket"
    """Or the table, in a format that has no bracket."""
    GAME = "game"
    RESULT = "result"
    PODIUM = "podium"


class Step(NamedTuple):
    scene: str
    match_id: int | None = None
    is_whole_round: bool = False
    """The match stands for its round, which is revealed with it."""


class Ceremony(models.Model):
    """What the screens of a hidden tournament show. It changes under the tournament's lock."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="ceremony"
    )
    steps = models.JSONField(default=list, blank=True)
    """Every step that has been shown, so that the presenter can go back."""
    position = models.PositiveIntegerField(default=0)
    presses = models.PositiveIntegerField(default=0)
    """How often the screens have changed. A press names this number, and so counts only once."""
    shown_at = models.DateTimeField(null=True, blank=True)
    is_prepared = models.BooleanField(default=False)
    """The analyses of its games have been asked for."""

    class Meta:
        verbose_name_plural = "ceremonies"

    def __str__(self) -> str:
        return f"the ceremony of tournament {self.pk}"

    @property
    def is_on(self) -> bool:
        """Pages return to normal when the presenter has left."""
        return self.shown_at is not None and timezone.now() - self.shown_at < LAPSES_AFTER

    def step(self, ahead: int = 0) -> Step | None:
        index = self.position + ahead
        return Step(*self.steps[index]) if index < len(self.steps) else None
