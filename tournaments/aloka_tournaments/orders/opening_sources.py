"""The files inside an upload. Nothing is run or written."""

from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Upload
from aloka_sandbox.uploads.opening import open_files
from aloka_sandbox.uploads.upload import AS_1_0
from aloka_tournaments.orders.workshop import BotSource


def files_in(bot: BotSource, content: bytes, *, has_passed: bool) -> dict[str, bytes]:
    """By path, as its build got them. Raises `UploadRefusedError` or `BuildError`."""
    # One that has not passed has no plan yet, whichever release stored it.
    as_1_0 = bot.plan.build == AS_1_0 if bot.plan else has_passed
    upload = Upload(bot.filename, content, bot.language, bot.entry, bot.dialect, bot.plan)
    return open_files(upload, Limits.from_environment(), None, as_1_0=as_1_0).files
