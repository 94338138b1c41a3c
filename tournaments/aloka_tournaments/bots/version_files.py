"""The files inside a version, for people to read and edit. Nothing is run or written."""

from django.utils.translation import gettext as _

from aloka_sandbox.errors import BuildError, UploadRefusedError
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload
from aloka_sandbox.uploads.opening import open_files
from aloka_sandbox.uploads.upload import AS_1_0
from aloka_tournaments.bots.stored_sources import read_source, source_of
from aloka_tournaments.models import Version
from aloka_tournaments.refusals import RefusedError, translated


def files_of(version: Version) -> dict[str, bytes]:
    """By path, as its build got them: with no wrapping folder or clutter, and sources in UTF-8.

    Raises `RefusedError` if today's limits refuse it, or `SandboxFaultError` if the storage fails.
    """
    bot = source_of(version)
    # One that has not passed has no plan yet, whichever release stored it.
    as_1_0 = bot.plan.build == AS_1_0 if bot.plan else version.has_passed
    content = read_source(bot.digest)
    upload = Upload(bot.filename, content, bot.language, bot.entry, bot.dialect, bot.plan)
    try:
        return open_files(upload, Limits.from_environment(), None, as_1_0=as_1_0).files
    except (UploadRefusedError, BuildError) as error:
        message = _("The files of %(version)s cannot be opened. %(cause)s")
        raise RefusedError(message % {"version": version, "cause": translated(error)}) from error
