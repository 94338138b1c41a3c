import uuid

from django.conf import settings
from django.db import models

from aloka_tournaments.models.bots import Bot, Version
from aloka_tournaments.models.clubs import Club
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.scale_names import scale_name
from aloka_tournaments.models.tournaments import Tournament
from aloka_tournaments.ratings.comparison import Sprt


class Match(Job):
    """Its job is to play the next few pairs. A bye has no second version.

    A challenge is not sent to workers itself. It is `running` from its first `Slice` to its end.
    """

    class Kind(models.TextChoices):
        TOURNAMENT = "tournament"
        LADDER = "ladder"
        CHALLENGE = "challenge"
        CHECK = "check"

    class Promotion(models.TextChoices):
        ASKED = "asked"
        PROMOTED = "promoted"
        NOT_BETTER = "not better"
        FORFEITED = "forfeited"
        OVERRULED = "overruled"

    kind = models.CharField(max_length=10, choices=Kind)
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="matches", db_index=False
    )
    challenger = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="challenges"
    )
    private_club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    """Only its members see the match."""
    graded_bot = models.ForeignKey(
        Bot, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    """In an assignment's check. Only this bot's team and its club's staff see the match."""
    is_hidden = models.BooleanField(default=False)
    """Not revealed yet. Only its tournament's managers see the match."""
    section = models.CharField(max_length=10, blank=True)
    round = models.PositiveIntegerField(default=0)
    slot = models.PositiveIntegerField(default=0)

    first = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="+")
    first_seed = models.PositiveIntegerField(null=True, blank=True)
    second_seed = models.PositiveIntegerField(null=True, blank=True)

    ruleset = models.CharField(max_length=30)
    time_control = models.CharField(max_length=30)
    openings = models.CharField(max_length=10, default="random")
    """`random`, `book` or `file`. In a tournament, the lines are those that it keeps."""
    opening_plies = models.PositiveSmallIntegerField(null=True, blank=True)
    fresh = models.BooleanField(default=False)
    seed = models.PositiveBigIntegerField()
    pairs = models.PositiveIntegerField()
    """As planned. A level knockout match plays more."""

    pairs_played = models.PositiveIntegerField(default=0)
    first_points = models.FloatField(default=0)
    second_points = models.FloatField(default=0)
    winner = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="+")
    is_walkover = models.BooleanField(default=False)

    # Only challenges use these.
    adjudicate = models.BooleanField(default=False)
    elo0 = models.FloatField(null=True, blank=True)
    elo1 = models.FloatField(null=True, blank=True)
    promotion = models.CharField(max_length=10, choices=Promotion, blank=True, default="")
    """Blank unless the first version is to become active if it wins."""
    totals = models.JSONField(null=True, blank=True)
    """See `matches/totals.py`."""
    pairs_dealt = models.PositiveIntegerField(default=0)
    """Pairs before this one are played, or belong to a slice."""
    slice_pairs = models.PositiveSmallIntegerField(default=1)
    """How many its next slice gets."""

    turn = models.PositiveBigIntegerField(default=0)
    """Lower turns get a core first. See `challenge_turns.py` and `check_turns.py`."""

    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "section", "round", "slot"], name="match_place"
            )
        ]
        indexes = [
            models.Index(fields=["tournament", "state", "id"], name="match_next"),
            models.Index(fields=["tournament", "id"], name="match_list"),
            models.Index(fields=["tournament", "first_seed", "second_seed"], name="match_by_seeds"),
            models.Index(fields=["tournament", "second_seed"], name="match_by_second_seed"),
            models.Index(fields=["state", "due_at"], name="match_due"),
            models.Index(
                fields=["private_club", "id"],
                condition=models.Q(private_club__isnull=False),
                name="match_by_club",
            ),
            models.Index(
                fields=["tournament", "round"],
                condition=models.Q(is_hidden=True),
                name="match_hidden",
            ),
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/matches/{self.pk}/"

    @property
    def is_bye(self) -> bool:
        return self.first_id is None or self.second_id is None

    @property
    def scale(self) -> str:
        return scale_name(self.ruleset, self.private_club_id)

    @property
    def is_rated(self) -> bool:
        """A hidden one counts only from its reveal."""
        return self.tournament.rated if self.tournament else self.kind == self.Kind.LADDER

    @property
    def games_played(self) -> int:
        return 2 * self.pairs_played

    @property
    def sprt(self) -> Sprt | None:
        """The stop rule that makes a challenge a test."""
        return None if self.elo0 is None or self.elo1 is None else Sprt(self.elo0, self.elo1)


class Slice(Job):
    """A few pairs of a challenge, for one core. The row goes once they are counted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    """Never a match's id, since live games are published under that of their job."""
    match = models.ForeignKey(Match, models.CASCADE, related_name="slices", db_index=False)
    first_pair = models.PositiveIntegerField()
    end_pair = models.PositiveIntegerField()
    """The one after its last."""
    sent_at = models.DateTimeField(null=True, blank=True)
    played = models.BinaryField(null=True, blank=True)
    """The games of a slice that ended before an earlier one."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "first_pair"], name="slice_place")]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return f"match {self.match_id}, from game {2 * self.first_pair + 1}"


class SeenGame(models.Model):
    """Tells an unfinished challenge that a game repeats an earlier one."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    digest = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "digest"], name="game_seen_once")]

    def __str__(self) -> str:
        return f"a game of match {self.match_id}"
