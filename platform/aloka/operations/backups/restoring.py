"""Loads a backup: builds the schema that it was made with, fills it, then upgrades it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from aloka import migrating
from aloka.common_settings import environment
from aloka.operations.backups import archive, tables
from aloka.operations.backups.archive import BackupError, Manifest, Reader
from aloka.operations.backups.overwrite_check import refuse_to_overwrite
from aloka.settings.data_folder import SECRET_KEY_FILE
from aloka_tournaments.bots import stored_sources
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.models import Pulse, Scale, Worker


def restore_site(path: Path, *, replace_unused: bool = False) -> Manifest:
    with archive.reading(path) as backup, migrating.start_lock():
        try:
            schema = tables.schema_after(backup.manifest.migrations)
        except tables.UnknownMigrationError:
            raise backup.newer() from None
        refuse_to_overwrite(replace_unused=replace_unused)
        backup.check()
        # Each of these takes effect as it ends, the last first, or else leaves no trace.
        with _secret_key(backup.manifest.secret_key), _undoing_on_failure() as undo, _transaction():
            refuse_to_overwrite(replace_unused=replace_unused)
            _rebuild_tables(backup.manifest.migrations)
            # Only now: a scheduler can no longer take these files for unused ones of the old site.
            _write_uploads(backup, undo)
            _fill_tables(backup, schema)
    migrating.migrate()
    _resume_work()
    return backup.manifest


@contextmanager
def _secret_key(key: str) -> Iterator[None]:
    """Sessions and password links are signed with it."""
    if environment.text("ALOKA_SECRET_KEY"):
        yield
        return
    with NamedTemporaryFile("w", dir=settings.ALOKA_DATA, delete=False) as draft:
        try:
            draft.write(key)
            draft.flush()
            yield
            Path(draft.name).replace(settings.ALOKA_DATA / SECRET_KEY_FILE)
        finally:
            Path(draft.name).unlink(missing_ok=True)


@contextmanager
def _undoing_on_failure() -> Iterator[ExitStack]:
    with ExitStack() as undo:
        yield undo
        undo.pop_all()


def _write_uploads(backup: Reader, undo: ExitStack) -> None:
    def take_back(name: str) -> None:
        with suppress(Exception):  # The storage may be what failed, and a stray file is harmless.
            default_storage.delete(name)

    for digest in backup.manifest.uploads:
        content = backup.upload(digest)
        if not default_storage.exists(stored_sources.path_of(digest)):
            undo.callback(take_back, stored_sources.path_of(digest))
        stored_sources.write_file(content)


@contextmanager
def _transaction() -> Iterator[None]:
    # SQLite can change its schema in a transaction only if these were off before it began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        tables.allow_long_transaction()
        yield


def _rebuild_tables(migrations: list[tables.Migration]) -> None:
    recorder = MigrationRecorder(connection)
    try:
        # Tables that are not ours stay, in a database that is shared.
        present = tables.schema_after(recorder.applied_migrations())
    except tables.UnknownMigrationError:
        raise BackupError("This database was made by a newer release of Aloka.") from None
    with connection.cursor() as cursor:
        cascade = " CASCADE" if connection.vendor == "postgresql" else ""
        for model in tables.stored_models(present).values():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(model._meta.db_table)}{cascade}")
    recorder.ensure_schema()
    recorder.flush()

    executor = MigrationExecutor(connection)
    squashes = executor.loader.replacements
    if all(set(squash.replaces) <= set(migrations) for squash in squashes.values()):
        targets = sorted(executor.loader.graph.nodes.keys() & {*migrations, *squashes})
    else:
        executor.loader = tables.migration_loader()
        targets = tables.originals(executor.loader, migrations)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for target in targets for step in graph.forwards_plan(target))
    executor.migrate(targets, plan=[(executor.loader.disk_migrations[key], False) for key in steps])


def _fill_tables(backup: Reader, schema: Apps) -> None:
    models = tables.stored_models(schema)
    expected = {label: set(tables.columns_of(model)) for label, model in models.items()}
    if expected != {label: set(table.columns) for label, table in backup.manifest.tables.items()}:
        raise backup.damaged("its tables are not those of the migrations that it names")

    with connection.cursor() as cursor:
        names = [model._meta.db_table for model in models.values()]
        for statement in connection.ops.sql_flush(no_style(), names):  # Migrations may add rows.
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            # Bots and versions refer to each other, and a migration leaves its checks immediate.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        label = ""
        try:
            for label, model in models.items():
                tables.insert_rows(model, backup.manifest.tables[label].columns, backup.rows(label))
            label = "a reference"
            connection.check_constraints(names)
        except (DataError, IntegrityError, ValidationError, ValueError) as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise BackupError(
                f"This database refuses {label} of {backup.path}: {cause}."
            ) from error
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


@transaction.atomic
def _resume_work() -> None:
    """The processes that the backup knew are not here. Leases would tell too, but as faults."""
    Worker.objects.all().delete()
    Pulse.objects.all().delete()
    Scale.objects.update(due_at=None)
    for kind in KINDS:
        queues.release(kind.model)
