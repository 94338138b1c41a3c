"""Makes Django and the database ready for a command."""

import atexit
import gc
import os

from aloka.cli.errors import CommandError


def set_up_django(settings_module: str = "aloka.settings") -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import connections

    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    # A refit is small, and must not take the cores of the games beside it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from error
    # Or Python takes all that Django imported apart as it exits, which is a fifth of a command.
    gc.freeze()
    atexit.register(connections.close_all)


def has_worker_key() -> bool:
    return bool(os.environ.get("ALOKA_WORKER_KEY") or os.environ.get("ALOKA_WORKER_KEY_FILE"))


def set_up_keyed_worker() -> None:
    set_up_django("aloka.keyed_worker.settings")


def open_site() -> None:
    """Set Django up and bring the database up to date."""
    set_up_django()
    from aloka.migrating import NewerDatabaseError, migrate

    try:
        migrate()
    except NewerDatabaseError as error:
        raise CommandError(str(error)) from error
