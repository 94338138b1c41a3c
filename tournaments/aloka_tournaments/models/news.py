from django.db import models

from aloka_tournaments.models.tournaments import Tournament


class MatchNews(models.Model):
    """What a match has done that its tournament's row does not tell yet. See `events/news.py`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="news")
    games = models.PositiveIntegerField(default=0)
    is_end = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "match news"

    def __str__(self) -> str:
        return f"news of tournament {self.tournament_id}"
