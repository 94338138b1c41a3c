from django.db import models

KEY_NAME_LENGTH = 40
USUAL_CORES = 64
MOST_CORES = 4096


class WorkerKey(models.Model):
    """What a keyed worker shows the site. The row stays for ever, for the games that name it."""

    name = models.CharField(max_length=KEY_NAME_LENGTH, unique=True)
    digest = models.CharField(max_length=64, unique=True)
    cores = models.PositiveSmallIntegerField()
    """The most games that all its workers may play at once."""
    created_at = models.DateTimeField(auto_now_add=True)
    joined_at = models.DateTimeField(null=True, blank=True)
    """When one of its workers last had stalled work tried again by joining."""
    struck_at = models.DateTimeField(null=True, blank=True)
    """Set while it has a strike that nobody has weighed yet."""
    suspended_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


def key_reference() -> "models.ForeignKey[WorkerKey | None, WorkerKey | None]":
    """With no constraint, which would have every result of one key lock that key's row."""
    return models.ForeignKey(
        WorkerKey,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )


class HeldOrder(models.Model):
    """An order that a key has claimed. It counts only while its job still has this token."""

    token = models.CharField(max_length=32, primary_key=True)
    key = models.ForeignKey(WorkerKey, models.CASCADE, related_name="orders", db_constraint=False)
    task = models.CharField(max_length=40)
    job_id = models.CharField(max_length=40)
    errand = models.CharField(max_length=20)
    order = models.TextField()
    """As it was sent."""
    claimed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.task} {self.job_id}"


class Strike(models.Model):
    """A claim from which a key stored nothing."""

    class Cause(models.TextChoices):
        DROPPED = "dropped"
        HANDED_BACK = "handed back"
        REFUSED = "refused"
        FAULT = "fault"

    key = models.ForeignKey(WorkerKey, models.CASCADE, related_name="strikes")
    order = models.CharField(max_length=32, db_index=True)
    """A digest of the order, which is the same when another worker gets it."""
    cause = models.CharField(max_length=12, choices=Cause)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.cause} by key {self.key_id}"
