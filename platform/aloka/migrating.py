"""Keeps the database's tables up to date, however many processes start at once."""

import fcntl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

_ADVISORY_LOCK = int.from_bytes(b"aloka")
_OUR_APPS = ("accounts", "tournaments")
_POLL_SECONDS = 0.1
_RENEW_SECONDS = 1


class NewerDatabaseError(Exception):
    pass


def migrate() -> None:
    with start_lock():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
        if any(app in _OUR_APPS for app, _ in unknown):
            raise NewerDatabaseError(
                "This database was made by a newer release of Aloka. Upgrade before you start it."
            )
        if executor.migration_plan(loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        call_command("createcachetable", verbosity=0)


@contextmanager
def start_lock() -> Iterator[None]:
    """Keep out other processes of this site that are also starting."""
    if connection.vendor == "postgresql":
        with _advisory_lock():
            yield
    else:
        with (settings.ALOKA_DATA / "start.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction on a second connection, since a pooler keeps no session for us.

    A thread keeps that transaction from idling, so only a frozen process loses the lock.
    """
    done = threading.Event()

    def renew() -> None:
        with suppress(DatabaseError):  # The work that holds the lock meets the same outage.
            while not done.wait(_RENEW_SECONDS):
                holder.cursor().execute("SELECT 1")

    with closing(connection.copy()) as holder:
        holder.inc_thread_sharing()
        # To wait in the server would use up a pooler's connections, and the holder needs two.
        while not _try_lock(holder):
            time.sleep(_POLL_SECONDS)
        renewer = threading.Thread(target=renew, daemon=True)
        renewer.start()
        try:
            yield
        finally:
            done.set()
            renewer.join()
            with suppress(DatabaseError):
                holder.rollback()


def _try_lock(holder: BaseDatabaseWrapper) -> bool:
    holder.set_autocommit(False)
    with holder.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        if cursor.fetchone()[0]:
            return True
    holder.rollback()
    holder.set_autocommit(True)
    return False
