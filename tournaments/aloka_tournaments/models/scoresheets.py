from django.db import models

from aloka_tournaments.models.tournaments import Tournament


class Scoresheet(models.Model):
    """A large round robin's results up to some match, packed. It can always be made again."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="scoresheets", db_index=False
    )
    shows_hidden = models.BooleanField(default=False)
    last_match = models.PositiveBigIntegerField(default=0)
    gaps = models.JSONField(default=list)
    """The ids up to `last_match` of the matches that had no result to show."""
    withdrawn = models.JSONField(default=list)
    """Seeds. If one of them comes back, its walkovers may change."""
    grid = models.BinaryField()
    """A `ScoreGrid`."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "shows_hidden"], name="one_scoresheet")
        ]

    def __str__(self) -> str:
        return f"the scoresheet of tournament {self.tournament_id}"
