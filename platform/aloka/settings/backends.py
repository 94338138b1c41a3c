"""The database, cache and file storage: files in the data folder, or servers."""

from typing import Any

from aloka.common_settings import environment
from aloka.common_settings.broker import REDIS_URL
from aloka.settings.data_folder import ensure_data_folder
from aloka.settings.database_url import postgresql_settings
from aloka.settings.object_store import s3_options

ALOKA_DATA = ensure_data_folder()


def _database() -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": ALOKA_DATA / "aloka.sqlite3",
            "OPTIONS": {
                # A transaction that starts as a reader fails at once when it meets a writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            },
        }
    return postgresql_settings(url)


def _file_storage() -> dict[str, Any]:
    bucket = environment.text("ALOKA_S3_BUCKET")
    if not bucket:
        return {
            "BACKEND": "aloka.backends.file_storage.WholeFileStorage",
            "OPTIONS": {"location": ALOKA_DATA / "files"},
        }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": s3_options(bucket)}


DATABASES = {"default": _database() | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STORAGES = {
    "default": _file_storage(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

_FOLDER_CACHE = {
    "BACKEND": "aloka.backends.folder_cache.JsonFolderCache",
    "LOCATION": ALOKA_DATA / "cache",
    "OPTIONS": {"MAX_ENTRIES": 5000},
}
CACHES: dict[str, dict[str, Any]] = {
    # What must be trusted, such as login limits. Never in Redis, which a worker could empty.
    "default": _FOLDER_CACHE,
    # What changes too often for the database, or tells of its failure. It may be lost at any time.
    "shared": _FOLDER_CACHE,
    # Rendered fragments, keyed by the revision they show. Each process keeps its own.
    "pages": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}
if REDIS_URL:
    CACHES["shared"] = {
        "BACKEND": "aloka.backends.redis_cache.SealedRedisCache",
        "LOCATION": REDIS_URL,
    }
if REDIS_URL and environment.text("DATABASE_URL"):  # Only such a site can span machines.
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "aloka_cache",
        # Only expired rows are deleted, so that a flood of guesses pushes no limit out.
        "OPTIONS": {"CULL_FREQUENCY": 10**9},
    }
