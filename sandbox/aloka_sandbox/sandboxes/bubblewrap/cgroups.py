"""A hard ceiling on memory, where the worker has been given a cgroup to divide.

It adds two things to the watch on resident memory: it holds between two looks, and it counts what
the kernel keeps for the program.
"""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from aloka_sandbox.errors import SandboxFaultError

_ABANDONED_SECONDS = 60


def given_cgroup() -> Path | None:
    name = os.environ.get("ALOKA_CGROUP")
    return Path(name) if name else None


def remove_abandoned(parent: Path) -> None:
    """Those of killed workers. The kernel refuses to remove a cgroup that is in use."""
    for folder in parent.glob("aloka-*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                folder.rmdir()


class MemoryCgroup:
    def __init__(self, parent: Path, pid: int, limit_bytes: int) -> None:
        self._folder = parent / f"aloka-{secrets.token_hex(8)}"
        self._unified = (parent / "cgroup.subtree_control").exists()
        try:
            if self._unified:
                _set(parent / "cgroup.subtree_control", "+memory")
            self._folder.mkdir()
            limit = "memory.max" if self._unified else "memory.limit_in_bytes"
            _set(self._folder / limit, str(limit_bytes))
            _set(self._folder / "cgroup.procs", str(pid))
        except OSError as error:
            self.remove()
            raise SandboxFaultError(
                f"Bots cannot be put in a cgroup under {parent}: {error.strerror}. ALOKA_CGROUP "
                "must name a cgroup with the memory controller that this user may divide, and "
                "that holds no process itself. Or unset it: the limits hold without."
            ) from error

    def has_killed(self) -> bool:
        events = self._folder / ("memory.events" if self._unified else "memory.oom_control")
        return bool(re.search(r"^oom_kill [1-9]", events.read_text(), re.MULTILINE))

    def remove(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()


def _set(path: Path, value: str) -> None:
    # Never create the file: in a folder that is no cgroup, that would seem to work.
    with path.open("r+") as file:
        file.write(value)
