import math
import secrets
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.db.models import Q

from aloka_tournaments.models.bots import Version
from aloka_tournaments.models.clubs import Club, Member, Team
from aloka_tournaments.models.matches import Match


def secret_seed() -> int:
    """Too long to be worked out from the seeds that bots are told."""
    return secrets.randbits(52)


def needed_score(games: int, pass_mark: float) -> float:
    """The least score that passes. A draw counts half."""
    return math.ceil(round(2 * games * pass_mark, 6)) / 2


class Assignment(models.Model):
    """A club's graded task."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    name = models.CharField(max_length=100)
    statement = models.TextField(blank=True)
    """In Markdown."""
    ruleset = models.CharField(max_length=30)
    time_control = models.CharField(max_length=30)
    deadline = models.DateTimeField()
    late_days = models.PositiveSmallIntegerField(default=0)
    """For how long after a team's deadline its work is still accepted."""
    late_penalty = models.PositiveSmallIntegerField(default=0)
    """The percentage of its points that late work loses for each day begun."""
    is_published = models.BooleanField(default=True)
    practice_seed = models.PositiveBigIntegerField(default=secret_seed)
    checks_changed_at = models.DateTimeField(null=True, blank=True)
    """When staff last changed the checks after work had been handed in."""
    regraded_at = models.DateTimeField(null=True, blank=True)
    next_closing = models.DateTimeField(null=True, blank=True, db_index=True)
    """When the sweep must next start some team's grade."""
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/assignments/{self.pk}/"


class Check(models.Model):
    """A match with a pass mark. It earns all its points, or none."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="checks")
    opponent = models.ForeignKey(Version, models.SET_NULL, null=True, blank=True, related_name="+")
    """Null in a copy that could not take its opponent along."""
    games = models.PositiveIntegerField()
    pass_mark = models.FloatField()
    points = models.DecimalField(max_digits=6, decimal_places=2)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"check {self.pk}"

    @property
    def needed(self) -> float:
        return needed_score(self.games, self.pass_mark)


class Submission(models.Model):
    """A version that a team handed in. Its source is kept even if its bot is deleted."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    version = models.ForeignKey(Version, models.CASCADE, related_name="submissions")
    sender = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="+")
    team_name = models.CharField(max_length=60, blank=True)
    """As it was then. Blank for somebody who worked alone."""
    members: "models.ManyToManyField[Member, Credit]" = models.ManyToManyField(
        Member, through="Credit", related_name="submissions"
    )
    at = models.DateTimeField()
    """When the request arrived, which is what a deadline counts."""
    awaits_build = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["version"], condition=Q(awaits_build=True), name="submission_awaits_build"
            )
        ]

    def __str__(self) -> str:
        return f"submission {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/submissions/{self.pk}/"

    @property
    def has_source(self) -> bool:
        """Only the closing of its owner's account erases it."""
        return not self.version.bot.is_owner_erased


class Credit(models.Model):
    """A submission is this member's work, whatever happens to the team."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="credits")
    member = models.ForeignKey(Member, models.CASCADE, related_name="credits", db_index=False)
    via_team = models.PositiveBigIntegerField(null=True, blank=True)
    """For a member who came after the work was handed in: the id of the team that was entered."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "submission"], name="credit_once")]

    def __str__(self) -> str:
        return f"credit for submission {self.submission_id}"


class CheckResult(models.Model):
    """One check of one submission, in practice or for the grade. Its score is its match's."""

    submission = models.ForeignKey(
        Submission, models.CASCADE, related_name="results", db_index=False
    )
    for_check = models.ForeignKey(Check, models.CASCADE, related_name="results")
    is_final = models.BooleanField()
    match = models.OneToOneField(
        Match, models.CASCADE, null=True, blank=True, related_name="check_result"
    )
    """Null if one of the bots could not play."""
    ruling = models.BooleanField(null=True, blank=True)
    """Whether it passes, where staff had to decide."""
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["submission", "for_check", "is_final"], name="check_result_once"
            )
        ]

    def __str__(self) -> str:
        return f"check {self.for_check_id} of submission {self.submission_id}"


class GradingSeed(models.Model):
    """Decides the openings of the teams whose time was over when it was drawn."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="seeds")
    seed = models.PositiveBigIntegerField(default=secret_seed)
    drawn_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a seed of assignment {self.assignment_id}"


class Extension(models.Model):
    """A team's deadline is the latest of its members'."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="extensions", db_index=False
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="extensions")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="extension_once")
        ]

    def __str__(self) -> str:
        return f"extension {self.pk}"


class GradeChange(models.Model):
    """Staff set a member's grade. All changes are kept, and the latest holds."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="grade_changes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="grade_changes")
    points: "models.DecimalField[Decimal | None, Decimal | None]" = models.DecimalField(
        max_digits=7, decimal_places=2, null=True, blank=True
    )
    """Null goes back to the grade from the games."""
    reason = models.TextField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"grade change {self.pk}"
