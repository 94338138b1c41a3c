"""The files inside a version, for people to read and edit. Nothing is run or written."""

from django.utils.translation import gettext as _

from aloka_sandbox.errors import BuildError, UploadRefusedError
from aloka_tournaments.bots.stored_sources import read_source, source_of
from aloka_tournaments.models import Version
from aloka_tournaments.orders.opening_sources import files_in
from aloka_tournaments.refusals import RefusedError, translated


def files_of(version: Version) -> dict[str, bytes]:
    """By path, as its build got them: with no wrapping folder or clutter, and sources in UTF-8.

    Raises `RefusedError` if today's limits refuse it, or `SandboxFaultError` if the storage fails.
    """
    bot = source_of(version)
    try:
        return files_in(bot, read_source(bot.digest), has_passed=version.has_passed)
    except (UploadRefusedError, BuildError) as error:
        message = _("The files of %(version)s cannot be opened. %(cause)s")
        raise RefusedError(message % {"version": version, "cause": translated(error)}) from error
