"""Uploads in the file storage, named by their content.

Identical uploads share one file. So a file is never erased at once: it is noted, and checked when
no upload can still be on its way to a version. The storage is never listed, so a file that this
site did not write is never touched.
"""

import logging
import time
from collections.abc import Iterable
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.uploads import Plan
from aloka_tournaments.models import SourceToCheck, Version
from aloka_tournaments.orders.workshop import BotSource, digest_of

logger = logging.getLogger(__name__)

_GRACE = timedelta(hours=1)
_ROUND_SECONDS = 2

KEEPS_SOURCE = Q(bot__is_deleted=False) | Q(submissions__isnull=False, bot__is_owner_erased=False)
"""Of versions. What was handed in for a grade stays until its owner's account is closed."""


def store_source(content: bytes) -> str:
    """Call it outside a transaction: the note must outlive a version that cannot be saved."""
    digest = digest_of(content)
    check_later([digest])
    write_file(content)
    return digest


def write_file(content: bytes) -> None:
    default_storage.save(path_of(digest_of(content)), ContentFile(content))


def read_source(digest: str) -> bytes:
    try:
        with default_storage.open(path_of(digest)) as file:
            content: bytes = file.read()
    except Exception as error:  # Each storage has its own kinds.
        raise SandboxFaultError(f"Cannot read {path_of(digest)} from storage: {error}") from error
    if digest_of(content) != digest:
        raise SandboxFaultError(f"The stored file {path_of(digest)} is damaged.")
    return content


def source_of(version: Version) -> BotSource:
    return BotSource(
        version.bot.name,
        version.digest,
        version.filename,
        language=version.language or None,
        entry=version.entry or None,
        dialect=version.dialect or None,
        plan=Plan.from_dict(version.plan) if version.plan else None,
        is_from_1_0=not version.plan,
        conditions=version.conditions,
        version_id=version.pk,
    )


def check_later(digests: Iterable[str]) -> None:
    """Begin the grace period of these files again."""
    SourceToCheck.objects.bulk_create(
        [SourceToCheck(digest=digest, noted_at=Now()) for digest in sorted(set(digests))],
        update_conflicts=True,
        unique_fields=["digest"],
        update_fields=["noted_at"],
    )


def drop_unused_sources() -> None:
    """Erase files whose grace is over, for a short while: the scheduler has deadlines to meet."""
    due = SourceToCheck.objects.filter(noted_at__lt=Now() - _GRACE)
    end = time.monotonic() + _ROUND_SECONDS
    for digest in list(due.order_by("noted_at").values_list("digest", flat=True)):
        users = Version.objects.filter(KEEPS_SOURCE, digest=digest)
        try:
            if not users.exists():
                # A storage that is silent shows it here, while nothing is locked.
                default_storage.exists(path_of(digest))
            with transaction.atomic():
                # This locks the note. An identical upload waits for it, then writes the file anew.
                was_due, _by_model = due.filter(digest=digest).delete()
                if was_due and not users.exists():
                    default_storage.delete(path_of(digest))
        except DatabaseError:
            raise
        except Exception as error:  # Each storage has its own kinds.
            logger.warning("Cannot erase the unused file %s: %s", path_of(digest), error)
            check_later([digest])
        if time.monotonic() >= end:
            return


def path_of(digest: str) -> str:
    return f"uploads/{digest[:2]}/{digest}"
