"""Whether the site's stores answer, and whether its processes are running."""

import secrets
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

import redis
from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from aloka.operations import backend_checks
from aloka.operations.diagnosis.findings import Finding, Verdict, cause_of
from aloka.operations.diagnosis.sign_in import check_sign_in
from aloka.operations.site_figures import take_survey
from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.limits import MB
from aloka_tournaments.bots import stored_sources
from aloka_tournaments.models import Version

_LOW_DISK_BYTES = 1024 * MB


def check_services() -> Iterator[Finding]:
    yield _check_disk()
    database, is_current = _check_database()
    yield database
    yield from _check_redis() if settings.REDIS_URL else _check_folders()
    storage = _check_storage()
    yield storage
    yield from check_sign_in()
    if is_current:
        if storage.verdict == Verdict.OK:
            yield from _check_newest_upload()
        yield from _check_processes()


def _check_disk() -> Finding:
    folder, free = settings.ALOKA_DATA, backend_checks.free_bytes()
    if free < backend_checks.FULL_DISK_BYTES:
        return Finding(Verdict.FAILED, "disk", f"The disk of {folder} is full. Free some space.")
    text = f"{free // MB:,} MB free for {folder}."
    if free < _LOW_DISK_BYTES:
        fix = "Free some space, or lower ALOKA_KEEP_LOGS_DAYS and ALOKA_KEEP_BUILDS_DAYS."
        return Finding(Verdict.NOTE, "disk", f"Only {text} {fix}")
    return _check_folder("disk", folder, text)


def _check_database() -> tuple[Finding, bool]:
    """Also says whether its tables are those of this release."""

    def found(verdict: Verdict, text: str) -> tuple[Finding, bool]:
        return Finding(verdict, "database", text), verdict == Verdict.OK and is_current

    place, is_current = backend_checks.database_place(), False
    try:
        if connection.vendor == "postgresql":
            with transaction.atomic():  # A pooler may refuse any transaction.
                pass
        if not backend_checks.has_site():
            if not _may_create_tables():
                fix = "Make the user in DATABASE_URL the owner of the database."
                return found(Verdict.FAILED, f"No table may be made in {place}. {fix}")
            return found(Verdict.OK, f"There is no site yet in {place}: a first start makes it.")
        executor = MigrationExecutor(connection)
        with connection.cursor() as cursor:  # Needs the right to write, and writes nothing.
            cursor.execute("UPDATE django_migrations SET app = app WHERE 1 = 0")
    except DatabaseError as error:
        cause = cause_of(error)
        return found(Verdict.FAILED, f"Cannot use {place}: {cause}. {_database_fix(cause)}")
    loader = executor.loader
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("aloka")}
    if any(app in ours for app, _ in loader.applied_migrations.keys() - loader.disk_migrations):
        return found(Verdict.FAILED, f"A newer release of Aloka made {place}. Upgrade this one.")
    if executor.migration_plan(loader.graph.leaf_nodes()):
        return found(Verdict.NOTE, f"The next start upgrades {place}. Run `aloka backup` first.")
    is_current = True
    return found(Verdict.OK, f"{connection.display_name}, up to date: {place}.")


def _may_create_tables() -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT has_schema_privilege(current_schema(), 'CREATE')")
        return bool(cursor.fetchone()[0])


def _database_fix(cause: str) -> str:
    if "unsupported startup parameter" in cause:
        return "PgBouncer does not pass it on. Remove that option from DATABASE_URL."
    if "statement pooling" in cause:
        return "Set PgBouncer's pool_mode to transaction or session."
    if connection.vendor == "postgresql":
        return "Check that PostgreSQL runs, and the host, name, user and password in DATABASE_URL."
    return (
        "Check that this user may write to the file and its folder, on a local disk with free "
        "space. If the file is damaged, restore a backup into a new ALOKA_DATA."
    )


def _check_redis() -> Iterator[Finding]:
    """Itself, and not through the cache, which would stand in for it."""
    place, key = f"Redis at {backend_checks.redis_place()}", f"aloka:doctor:{secrets.token_hex(8)}"
    try:
        with backend_checks.connect_to_redis() as client:
            client.pipeline().rpush(key, "").lpop(key).execute()
    except (redis.RedisError, ValueError) as error:
        fix = "Check that it runs and has memory left, and the address and password in REDIS_URL."
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            fix = (
                "REDIS_URL must have the host name that is on the certificate. If a private "
                "authority signed it, add ?ssl_ca_certs=/path/to/authority.pem to REDIS_URL."
            )
        yield Finding(Verdict.FAILED, "broker", f"Cannot use {place}: {cause_of(error)}. {fix}")
        yield Finding(Verdict.NOTE, "cache", "It is the same Redis. Pages work without it.")
    else:
        yield Finding(Verdict.OK, "broker", f"{place}.")
        yield Finding(Verdict.OK, "cache", f"{place}.")


def _check_folders() -> Iterator[Finding]:
    yield _check_folder("broker", Path(settings.CELERY_BROKER_TRANSPORT_OPTIONS["folder"]))
    yield _check_folder("cache", Path(settings.CACHES["default"]["LOCATION"]))


def _check_folder(subject: str, folder: Path, text: str = "") -> Finding:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        with NamedTemporaryFile(dir=nearest, prefix=".doctor-", buffering=0) as probe:
            probe.write(b"aloka")
    except OSError as error:
        fix = "It must be a folder that this user may write to, on a disk with free space."
        return Finding(
            Verdict.FAILED, subject, f"Cannot write in {folder}: {cause_of(error)}. {fix}"
        )
    return Finding(Verdict.OK, subject, text or f"Files in {folder}.")


def _check_storage() -> Finding:
    if isinstance(default_storage, FileSystemStorage):
        return _check_folder("storage", Path(default_storage.location))
    bucket = f"the S3 bucket {settings.STORAGES['default']['OPTIONS']['bucket_name']}"
    try:
        name = default_storage.save(f"doctor-{secrets.token_hex(8)}", ContentFile(b"aloka"))
        try:
            with default_storage.open(name) as file:
                file.read()
        finally:
            default_storage.delete(name)
    except Exception as error:  # Its library has many kinds.
        text = f"Cannot use {bucket}: {cause_of(error)}. {_storage_fix(str(error).lower())}"
        return Finding(Verdict.FAILED, "storage", text)
    return Finding(Verdict.OK, "storage", f"Files in {bucket}.")


def _storage_fix(cause: str) -> str:
    if "timeout on endpoint" in cause:
        return "The store does not answer. Check ALOKA_S3_ENDPOINT, and any firewall on the way."
    if "certificate_verify_failed" in cause:
        return "If a private authority signed its certificate, set AWS_CA_BUNDLE to its PEM file."
    if "checksum" in cause or "content-md5" in cause:
        return (
            "Set AWS_REQUEST_CHECKSUM_CALCULATION to when_supported if the store demands "
            "checksums, and unset it if the store refuses them."
        )
    return (
        "Check ALOKA_S3_ENDPOINT, that the bucket exists, and that ALOKA_S3_ACCESS_KEY and "
        "ALOKA_S3_SECRET_KEY may read, write and delete in it."
    )


def _check_newest_upload() -> Iterator[Finding]:
    """A worker that was not told of the site's storage has an empty one that works."""
    if version := Version.objects.filter(bot__is_deleted=False).only("digest").last():
        try:
            stored_sources.read_source(version.digest)
        except SandboxFaultError as error:
            fix = "Every part of a site needs the same ALOKA_S3_ settings, or the same ALOKA_DATA."
            yield Finding(Verdict.FAILED, "uploads", f"{cause_of(error)}. {fix}")


def _check_processes() -> Iterator[Finding]:
    survey = take_survey()
    if survey.workers:
        names = ", ".join(worker.name for worker in survey.workers)
        yield Finding(Verdict.OK, "workers", f"Live: {names}. Games at once: {survey.slots}.")
    else:
        yield Finding(Verdict.NOTE, "workers", "None is live. Run `aloka serve` or `aloka worker`.")
    if survey.has_scheduler:
        yield Finding(Verdict.OK, "scheduler", "Live.")
    else:
        text = "None is live. Run `aloka serve` or `aloka scheduler`."
        yield Finding(Verdict.NOTE, "scheduler", text)
    if survey.stalled:
        text = f"Jobs that faults have held up: {survey.stalled}. See why, and retry, at /status/."
        yield Finding(Verdict.NOTE, "queue", text)
    if survey.workers and survey.missing_languages:
        text = f"Work waits for a worker that has {', '.join(survey.missing_languages)}."
        yield Finding(Verdict.NOTE, "queue", text)
