"""Takes a backup. It migrates nothing, so it also serves just before an upgrade."""

from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from django.apps.registry import Apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from django.utils import timezone

from aloka.operations.backend_checks import database_place, has_site
from aloka.operations.backups import archive, tables
from aloka.operations.backups.archive import BackupError, Manifest
from aloka_tournaments.bots import stored_sources
from aloka_tournaments.orders.workshop import digest_of

_TRIES = 3


class Saved(NamedTuple):
    manifest: Manifest
    lost_uploads: set[str]
    """The digests of those that the storage lacks, or holds damaged."""


def save_site(path: Path) -> Saved:
    if not has_site():
        raise BackupError(
            f"There is no site in {database_place()}. Give this command the ALOKA_DATA or "
            "DATABASE_URL that the site has."
        )
    for _try in range(_TRIES):
        schema, saved = _save_once(path)
        # The storage has no snapshot: a very long backup can outlast a deleted bot's files.
        if saved.lost_uploads <= _needed_uploads(schema):
            break
    return saved


def _save_once(path: Path) -> tuple[Apps, Saved]:
    manifest = Manifest(
        release=version("aloka"),
        made_at=timezone.now().isoformat(timespec="seconds"),
        secret_key=settings.SECRET_KEY,
        migrations=[],
    )
    with archive.writing(path, manifest) as writer, tables.snapshot():
        manifest.migrations = sorted(MigrationRecorder(connection).applied_migrations())
        try:
            schema = tables.schema_after(manifest.migrations)
        except tables.UnknownMigrationError:
            raise BackupError(
                "This database was made by a newer release of Aloka. Back it up with that one."
            ) from None
        lost = set()
        for digest in sorted(_needed_uploads(schema)):
            if (content := _read_upload(digest)) is None:
                lost.add(digest)
            else:
                writer.add_upload(digest, content)
        for label, model in tables.stored_models(schema).items():
            writer.add_table(label, list(tables.columns_of(model)), tables.read_rows(model))
    return schema, Saved(manifest, lost)


def _needed_uploads(schema: Apps) -> set[str]:
    model = schema.get_model("tournaments", "Version")
    # The tables may be those of a release that had no assignments.
    kept = (
        stored_sources.KEEPS_SOURCE if hasattr(model, "submissions") else Q(bot__is_deleted=False)
    )
    versions = model.objects.filter(kept)
    return set(versions.values_list("digest", flat=True))


def _read_upload(digest: str) -> bytes | None:
    """A storage that is down is an error, but one lost file must not cost the whole backup."""
    try:
        with default_storage.open(stored_sources.path_of(digest)) as file:
            content: bytes = file.read()
    except FileNotFoundError:
        return None
    return content if digest_of(content) == digest else None
