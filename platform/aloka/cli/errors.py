"""How a command gives up."""

import sys
from importlib import import_module


class CommandError(Exception):
    """Shown as a sentence on standard error, with exit code 1 and no traceback."""


def explain_outage(error: Exception) -> str | None:
    """A sentence for a failure of the machine or of a server. None for a bug of ours."""
    django_db = sys.modules.get("django.db")
    if django_db and isinstance(error, django_db.OperationalError | django_db.InterfaceError):
        cause = str(error).strip().partition("\n")[0]
        return f"Cannot use the database: {cause}. `aloka doctor` says more."
    if django_db and import_module("aloka.operations.stores").is_s3_error(error):
        return f"Cannot use the file storage: {error}. `aloka doctor` says more."
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}."
    return None
