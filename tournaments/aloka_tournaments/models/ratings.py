from django.db import models
from django.utils import timezone

from aloka_tournaments.models.bots import Version
from aloka_tournaments.models.jobs import Job


class Scale(models.Model):
    """The ratings and the ladder of one ruleset, in public or in one private club.

    In this file, `ruleset` holds a scale's name: see `scale_names.py`.
    """

    ruleset = models.CharField(max_length=30, primary_key=True)
    games = models.PositiveBigIntegerField(default=0)
    """All stored games, rated or not, so that no page has to count them."""
    revision = models.PositiveBigIntegerField(default=0)
    """Rises with rated or ladder games, and whenever a version joins or leaves the ladder."""
    rated_revision = models.PositiveBigIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)
    """The earliest moment for the next refit."""
    first_move_elo = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.ruleset


class Refit(Job):
    """The job of fitting a scale's ratings. It is `waiting` between two fits."""

    ruleset = models.CharField(max_length=30, primary_key=True)

    def __str__(self) -> str:
        return f"refit {self.ruleset}"


class Tally(models.Model):
    """The rated games of two versions in given seats. A refit reads these and never a game."""

    ruleset = models.CharField(max_length=30, db_index=True)
    south = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    north = models.ForeignKey(Version, models.PROTECT, related_name="+")
    south_wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    north_wins = models.PositiveIntegerField(default=0)
    repeats = models.PositiveIntegerField(default=0)
    """Games identical to an earlier one, which are not among the above."""

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["south", "north"], name="tally_seats")]

    def __str__(self) -> str:
        return f"+{self.south_wins} ={self.draws} -{self.north_wins}"


class Rating(models.Model):
    version = models.OneToOneField(Version, models.CASCADE, primary_key=True, related_name="rating")
    ruleset = models.CharField(max_length=30)
    elo = models.FloatField()
    margin = models.FloatField()
    games = models.PositiveIntegerField()
    is_provisional = models.BooleanField()
    is_cut_off = models.BooleanField()
    """No chain of games links it to the rest of the field."""
    charted_games = models.PositiveIntegerField(default=0)
    """Its games at the last point of its history."""

    class Meta:
        indexes = [models.Index(fields=["ruleset", "-elo"], name="rating_board")]

    def __str__(self) -> str:
        return f"{self.elo:.0f} ± {self.margin:.0f}"


class RatingPoint(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    elo = models.FloatField()
    margin = models.FloatField()
    games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.elo:.0f} after {self.games} games"
