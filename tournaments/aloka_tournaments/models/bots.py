from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from aloka_tournaments.models.clubs import Club, private_id
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.scale_names import scale_name

NAME_LENGTH = 60
NOTE_LENGTH = 200


class Bot(models.Model):
    """House bots, bots entered from the command line and those of closed accounts have no owner."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="bots"
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    ruleset = models.CharField(_("ruleset"), max_length=30)
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="bots")
    """It never changes."""
    description = models.CharField(_("description"), max_length=500, blank=True)
    active_version = models.OneToOneField(
        "Version", models.SET_NULL, null=True, blank=True, related_name="active_for"
    )
    chosen_at = models.DateTimeField(null=True, blank=True)
    """When its owner last asked for a version that then became active."""
    is_house = models.BooleanField(default=False)
    is_source_open = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    """Off the ladder and the board."""
    is_deleted = models.BooleanField(default=False)
    """The row stays, for the games that it played."""
    is_owner_erased = models.BooleanField(default=False)
    is_muted = models.BooleanField(default=False)
    """What it says in games is stored, and shown to nobody."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "ruleset", "name"],
                condition=Q(is_deleted=False),
                name="bot_name_for_owner",
            ),
            models.UniqueConstraint(
                fields=["ruleset", "name"],
                condition=Q(is_deleted=False, owner=None),
                name="bot_name_without_owner",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/bots/{self.pk}/"

    @property
    def private_club_id(self) -> int | None:
        return private_id(self.club)

    @property
    def scale(self) -> str:
        return scale_name(self.ruleset, self.private_club_id)


class Version(Job):
    """One upload. Its job is the build and the trial game."""

    class Status(models.TextChoices):
        BUILDING = "building", _("building")
        READY = "ready", _("ready")
        FAILED = "failed", _("failed")

    bot = models.ForeignKey(Bot, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.BUILDING)
    digest = models.CharField(max_length=64, db_index=True)
    """SHA-256 of the upload, which names it in the file storage."""
    filename = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    language = models.CharField(max_length=30, blank=True)
    is_language_guessed = models.BooleanField(default=False)
    """If so, the trial may choose an entry in another language."""
    extra_needs = models.TextField(blank=True, default="", db_index=True)
    """The build tool and libraries that a worker must have too, joined by `+`."""
    entry = models.CharField(max_length=1024, blank=True)
    """As the author gave it: blank when it is detected."""
    dialect = models.CharField(max_length=30, blank=True)
    plan = models.JSONField(null=True, blank=True)
    """The one that passed its trial. Without one, it is built as release 1.0.0 built it."""
    conditions = models.CharField(max_length=32, blank=True)
    """A digest of the toolchain and the limits with which it passed."""
    notice = models.TextField(blank=True)
    """Why it has the plain build, and not that of its project's own tool."""
    log = models.TextField(blank=True)
    stopped_building_at = models.DateTimeField(null=True, blank=True)
    """When it failed to build in those same conditions."""
    build_round = models.PositiveIntegerField(default=0)
    """Lower rounds are built first."""
    stuck_since = models.DateTimeField(null=True, blank=True)
    """When a tournament that waits for its build found that it could not be built."""
    note = models.CharField(_("note"), max_length=NOTE_LENGTH, blank=True, default="")
    is_candidate = models.BooleanField(default=False)
    """It was uploaded to leave the active version in place, and has never been active."""
    promoted_at = models.DateTimeField(null=True, blank=True)
    """When it stopped being a candidate. For a deadline, that is when it was uploaded."""
    ladder_games = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="version_number")]
        indexes = [
            models.Index(fields=["state", "due_at"], name="version_due"),
            models.Index(
                fields=["stopped_building_at"],
                condition=Q(stopped_building_at__isnull=False),
                name="version_stopped_building",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.bot.name} v{self.number}"

    def get_absolute_url(self) -> str:
        return f"/bots/{self.bot_id}/"

    @property
    def has_passed(self) -> bool:
        """Its trial, even if it has stopped building since."""
        return self.status == self.Status.READY or self.stopped_building_at is not None

    @property
    def needs(self) -> str:
        """All that a worker must have, such as `rust+cargo`."""
        return "+".join(filter(None, [self.language, self.extra_needs]))


class FormerVersion(models.Model):
    """What was a bot's active version until a change. An entry may be made after its deadline."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="former_versions")
    version = models.ForeignKey(Version, models.CASCADE, null=True, blank=True, related_name="+")
    """Null if the bot had none."""
    until = models.DateTimeField()
    """As deadlines count it: an upload takes over from when it was sent, not when it was built."""

    def __str__(self) -> str:
        return f"a former version of bot {self.bot_id}"
