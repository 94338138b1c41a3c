"""What an author is writing in the editor."""

import uuid

from django.conf import settings
from django.db import models

from aloka_tournaments.models.bots import NAME_LENGTH, Bot, Version
from aloka_tournaments.models.clubs import Club

PATH_LENGTH = 200


class Draft(models.Model):
    """Only its owner sees it. It plays no rated game until it is submitted as a version."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    name = models.CharField(max_length=NAME_LENGTH)
    """Of the bot that it would become, while it has none."""
    ruleset = models.CharField(max_length=30)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="+")
    """That the author proposes for its bot."""
    language = models.CharField(max_length=30)
    """That it began in. Its `aloka.toml` decides how it is built."""
    archive_name = models.CharField(max_length=255, default="bot.zip")
    top = models.TextField(blank=True)
    """The folders around its files. A bot may import itself by their names, or by the archive's."""
    revision = models.PositiveIntegerField(default=0)
    """Rises with each change to its files."""
    version = models.ForeignKey(Version, models.SET_NULL, null=True, blank=True, related_name="+")
    """That it was opened from, or last submitted as."""
    version_revision = models.PositiveIntegerField(default=0)
    """The revision at which it was the same as that version."""
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.bot.name if self.bot else self.name

    def get_absolute_url(self) -> str:
        return f"/editor/{self.pk}/"

    @property
    def bot(self) -> Bot | None:
        """Where the next submission goes, unless the author gives another name."""
        return self.version.bot if self.version and not self.version.bot.is_deleted else None


class DraftFile(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="files")
    path = models.CharField(max_length=PATH_LENGTH)
    content = models.BinaryField()
    is_text = models.BooleanField(default=True)
    """Text is UTF-8. Other files, such as weights, are kept but cannot be edited."""
    history = models.JSONField(default=list)
    """Whose edits it holds. See `editor/saving.py`."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "path"], name="draft_file_path")]

    def __str__(self) -> str:
        return self.path

    @property
    def text(self) -> str | None:
        return bytes(self.content).decode() if self.is_text else None
