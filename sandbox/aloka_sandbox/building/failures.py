"""Tells a build's own failure from the host's, and says what to change."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.interface import Completed
from aloka_sandbox.languages.language import Language
from aloka_sandbox.limits import MB, Limits

_OUT_OF_SPACE = re.compile(r"No space left on device|Disk quota exceeded")
_NEARLY_FULL_BYTES = 512 * MB
_FULL_BYTES = 1 * MB
_FULL_INODES = 16


@contextmanager
def disk_faults(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(folder, error.strerror or str(error)) from error


def check_disk(folder: Path, failed: Completed) -> None:
    """Raises `SandboxFaultError` if the step may have failed for want of disk space.

    A compiler's words alone prove nothing, since a source can make it say anything. But it
    deletes its half-written output, so the disk need not be quite full any more.
    """
    disk = os.statvfs(folder)
    floor = _NEARLY_FULL_BYTES if _OUT_OF_SPACE.search(failed.output) else _FULL_BYTES
    if disk.f_bavail * disk.f_frsize < floor or (disk.f_files and disk.f_favail < _FULL_INODES):
        raise _cannot_write(folder, "No space left on device")


def explain(failed: Completed, language: Language, limits: Limits) -> str:
    if failed.exceeded == "time":
        return f"The build passed its limit of {limits.build_seconds} s (ALOKA_MAX_BUILD_SECONDS)."
    if failed.exceeded == "memory":
        return (
            f"The build passed its limit of {limits.build_memory_mb:,} MB of memory "
            "(ALOKA_MAX_BUILD_MEMORY_MB)."
        )
    if failed.exceeded == "space":
        return "The build wrote more than it may. Fill large tables when the bot starts instead."
    advice = (text for sign, text in language.advice.items() if re.search(sign, failed.output))
    return f"The build failed with exit code {failed.exit_code}. {next(advice, '')}".strip()


def printable(output: str) -> str:
    """A compiler quotes the source, which must not get to steer the reader's terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", output.replace("\r\n", "\n")).rstrip()


def _cannot_write(folder: Path, cause: str) -> SandboxFaultError:
    return SandboxFaultError(
        f"Builds cannot be kept in {folder}: {cause}. "
        "Free some space there, or check that this user may write to it."
    )
