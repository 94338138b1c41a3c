"""A command's folder, which a program of another user must read, or fill with anything at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_ENTRY_BYTES = 4096


def make_readable(folder: Path) -> None:
    """Undo a strict umask. The folder's parents still keep other users of the host out."""
    if folder.stat().st_mode & 0o005 != 0o005:
        hand_over(folder, os.geteuid(), os.getegid())


def hand_over(folder: Path, user: int, group: int) -> None:
    """Give everything to `user`, readable by all. Nothing may be running in the folder.

    Links and special files go: whoever reads the folder next does so outside the sandbox.
    """
    for path, status in _walk(folder):
        if not (stat.S_ISDIR(status.st_mode) or stat.S_ISREG(status.st_mode)):
            path.unlink()
            continue
        if status.st_uid != user:
            os.chown(path, user, group)
        runs = stat.S_ISDIR(status.st_mode) or status.st_mode & stat.S_IXUSR
        path.chmod(0o755 if runs else 0o644)


def holds_more_than(folder: Path, limit_bytes: int) -> bool:
    total = 0
    # A running build removes files under our feet. The last count comes after its end.
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        for _, status in _walk(folder):
            total += max(status.st_size, _ENTRY_BYTES)
            if total > limit_bytes:
                return True
    return False


def _walk(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Each folder comes before it is listed, so that the caller can open it up first."""
    waiting = [folder.resolve()]
    while waiting:
        path = waiting.pop()
        status = path.lstat()
        yield path, status
        if stat.S_ISDIR(status.st_mode):
            waiting.extend(path.iterdir())
