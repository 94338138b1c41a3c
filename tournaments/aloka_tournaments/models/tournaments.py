from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.models.bots import NAME_LENGTH, Bot, Version
from aloka_tournaments.models.clubs import Club, private_id
from aloka_tournaments.models.scale_names import scale_name

if TYPE_CHECKING:
    from aloka_tournaments.models.games import Game
    from aloka_tournaments.models.matches import Match


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("open")
        RUNNING = "running", _("running")
        PAUSED = "paused", _("paused")
        FINISHED = "finished", _("finished")
        CANCELLED = "cancelled", _("cancelled")

    class Admission(models.TextChoices):
        ORGANISER = "organiser", _("The organiser picks the entrants")
        PUBLIC = "public", _("Anyone may enter")
        CODE = "code", _("Anyone with the join code may enter")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        LISTED = "listed", _("In the order of the list of entrants")

    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)

    ruleset = models.CharField(_("ruleset"), max_length=30)
    format = models.CharField(_("format"), max_length=30)
    time_control = models.CharField(_("time control"), max_length=30, default="100ms")
    games_per_match = models.PositiveIntegerField(_("games in a match"), default=2)
    openings = models.CharField(_("openings"), max_length=10, default="random")
    """`random`, `book` or `file`."""
    opening_plies = models.PositiveSmallIntegerField(_("opening plies"), null=True, blank=True)
    fresh = models.BooleanField(_("a new process for each game"), default=False)
    rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True)
    third_place = models.BooleanField(_("a match for third place"), default=False)
    seed = models.PositiveBigIntegerField()
    rated = models.BooleanField(default=True)
    recounted_to = models.PositiveBigIntegerField(null=True, blank=True)
    """Null, unless `rated` has changed and the tallies follow it only up to this match's id."""

    hidden = models.BooleanField(_("hidden results"), default=False)
    """Its results are for its managers alone, until they reveal them."""
    revealed_to = models.PositiveIntegerField(default=0)
    """Its managers have asked to reveal the matches up to this round, as they are finished."""
    hidden_revision = models.PositiveBigIntegerField(default=0)
    """Rises, in place of `revision`, with each change that only its managers may see."""
    shows_hidden = False
    """True on the copy that `hiding.with_hidden` makes for managers and for the pairing."""

    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_stages"
    )
    advance = models.PositiveIntegerField(null=True, blank=True)
    """How many of the previous stage's first places it takes."""
    keeps_versions = models.BooleanField(default=True)
    """Those that played the previous stage. Otherwise, each bot's latest at the deadline."""
    starts_after_previous = models.BooleanField(default=False)
    filled_at = models.DateTimeField(null=True, blank=True)
    """When a stage got its entrants. Null while it has none."""
    filled_from = models.PositiveBigIntegerField(default=0)
    """Its revision plus the previous stage's, when the sweep last compared the two."""
    held_at = models.DateTimeField(null=True, blank=True)
    """In a stage: the `Entry.held_at` of those who advance from now on."""
    seeding = models.CharField(max_length=10, choices=Seeding, blank=True)
    """Blank for the usual one."""
    draw = models.JSONField(default=list, blank=True)
    """Its `Field.draw`. Kept, because the previous stage may be ranked again."""
    groups = models.PositiveSmallIntegerField(_("groups"), null=True, blank=True)

    requires_sources = models.BooleanField(default=False)
    """Its managers may read and compare the sources of its entrants."""
    helpers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="helps")

    admission = models.CharField(
        _("entries"), max_length=10, choices=Admission, default=Admission.ORGANISER
    )
    join_code = models.CharField(max_length=20, blank=True)
    entries_per_person = models.PositiveSmallIntegerField(_("entries for each person"), default=1)
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    starts_at_deadline = models.BooleanField(_("start at the deadline"), default=True)

    created_at = models.DateTimeField(auto_now_add=True)
    frozen_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    revision = models.PositiveBigIntegerField(default=0)
    """Rises with every change that a spectator could see. Pages poll and cache by it."""
    size = models.PositiveIntegerField(default=0)
    """Entrants that were seeded at the start."""
    rounds_made = models.PositiveIntegerField(default=0)
    """For formats whose matches are known ahead, and are stored a round at a time."""
    matches_planned = models.PositiveIntegerField(default=0)
    matches_played = models.PositiveIntegerField(default=0)
    games_played = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.pk}/"

    @property
    def private_club_id(self) -> int | None:
        return private_id(self.club)

    @property
    def scale(self) -> str:
        return scale_name(self.ruleset, self.private_club_id)

    @property
    def is_under_way(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.PAUSED)

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def keeps_secrets(self) -> bool:
        """What a cancelled one had not revealed stays hidden."""
        return self.hidden and self.status not in (self.Status.OPEN, self.Status.FINISHED)

    @property
    def shown_matches(self) -> "models.QuerySet[Match]":
        hides = self.hidden and not self.shows_hidden
        return self.matches.filter(is_hidden=False) if hides else self.matches.all()

    @property
    def shown_games(self) -> "models.QuerySet[Game]":
        hides = self.hidden and not self.shows_hidden
        return self.games.filter(is_hidden=False) if hides else self.games.all()

    @property
    def recounting(self) -> bool:
        return self.recounted_to is not None


class OpeningList(models.Model):
    """A file's lines, or the book's as they were at the start, since a release may change a book.

    Apart from its tournament, whose row is read far too often to carry thousands of lines.
    """

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="opening_list"
    )
    lines = models.JSONField()

    def __str__(self) -> str:
        return f"the openings of tournament {self.pk}"


class Entry(models.Model):
    class Status(models.TextChoices):
        ENTERED = "entered", _("entered")
        NO_VERSION = "no-version", _("left out: it had no working version")
        NO_SOURCE = "no-source", _("left out: it had no source code")
        DISQUALIFIED = "disqualified", _("disqualified")
        DELETED = "deleted", _("withdrawn: its owner deleted it")
        WITHDRAWN = "withdrawn", _("withdrawn by its owner")
        UNBUILDABLE = "unbuildable", _("stopped building")

    IN_THE_RUNNING = (Status.ENTERED, Status.NO_VERSION)
    """Before the start. An entry with no version yet may get one, if the deadline moves."""
    AS_LISTED = (
        models.F("position").asc(nulls_last=True),
        models.F("previous_rank").asc(nulls_last=True),
        "pk",
    )
    """The order of a tournament's list of entrants."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="entries")
    version = models.ForeignKey(
        Version, models.PROTECT, null=True, blank=True, related_name="entries"
    )
    follows_bot = models.BooleanField(default=False)
    """Entered as a bot, whose active version is filled in when entries are frozen."""
    held_at = models.DateTimeField(null=True, blank=True)
    """An earlier deadline that still holds for this entry, because the organiser chose so."""
    status = models.CharField(max_length=15, choices=Status, default=Status.ENTERED)
    seed = models.PositiveIntegerField(null=True, blank=True)
    """From 0, the strongest. Null before the start, and for those left out."""
    previous_seed = models.PositiveIntegerField(null=True, blank=True)
    """In a stage: the seed of its entry in the previous one."""
    previous_rank = models.PositiveIntegerField(null=True, blank=True)
    position = models.PositiveIntegerField(null=True, blank=True)
    """In the list of entrants, if the organiser has put that in order."""
    standing = models.JSONField(null=True, blank=True)
    """The final line of the standings, so that a later release cannot rank it otherwise."""
    bot_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    owner_name = models.CharField(max_length=150, blank=True)
    """The names at the end of the tournament. Blank until then."""

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "version"], name="entry_version"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="entry_seed"),
        ]

    def __str__(self) -> str:
        return str(self.version or self.bot)

    @property
    def name(self) -> str:
        return self.bot_name or self.bot.name

    @property
    def owner(self) -> str:
        return self.owner_name or (self.bot.owner.get_username() if self.bot.owner else "")
