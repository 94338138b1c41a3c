"""Finished work on disk, shared between processes without locks.

An entry is made in a folder of its own and renamed into place, so it is whole or absent. When two
processes make the same entry, the second throws its copy away.
"""

import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_RECORD = "record.json"
_WORK = "work"
_BRIEF = "brief"
_ABANDONED_SECONDS = _BRIEF_SECONDS = 24 * 3600


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def path(self, key: str) -> Path:
        return self.folder / key[:2] / key

    def keys_starting(self, prefix: str) -> list[str]:
        return [path.name for path in self.path(prefix).parent.glob(f"{prefix}*")]

    def read(self, key: str) -> dict[str, Any] | None:
        """The entry's record, if it is there. Reading counts as a use."""
        try:
            record: dict[str, Any] = json.loads((self.path(key) / _RECORD).read_bytes())
            os.utime(self.path(key))
        except FileNotFoundError:
            return None
        except ValueError:  # The power failed before the entry reached the disk.
            self._discard(self.path(key))
            return None
        return record

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        """An empty, private folder, which is removed unless it is stored."""
        (self.folder / _WORK).mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=self.folder / _WORK))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def store(self, key: str, workspace: Path, record: dict[str, Any]) -> None:
        (workspace / _RECORD).write_text(json.dumps(record))
        entry = self.path(key)
        entry.parent.mkdir(exist_ok=True)
        if entry.exists() and not (entry / _RECORD).exists():
            self._discard(entry)  # A cleaner of old files has been at it.
        try:
            workspace.rename(entry)
        except OSError:
            if not (entry / _RECORD).exists():
                raise

    def keep_briefly(self, key: str) -> None:
        """`prune` then removes the entry after a day without use, at the latest."""
        with suppress(FileNotFoundError):
            (self.path(key) / _BRIEF).touch()

    def prune(self, seconds: float) -> int:
        """Removes the entries that were not used for so long, and says how many."""
        for folder in self.folder.glob(f"{_WORK}/*"):
            if _idle_seconds(folder) > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
        stale = [entry for entry in self.folder.glob("??/*") if _is_stale(entry, seconds)]
        for entry in stale:
            self._discard(entry)
        return len(stale)

    def _discard(self, entry: Path) -> None:
        with self.workspace() as trash, suppress(FileNotFoundError):
            entry.rename(trash / "entry")


def _is_stale(entry: Path, seconds: float) -> bool:
    idle = _idle_seconds(entry)
    return idle > seconds or (idle > _BRIEF_SECONDS and (entry / _BRIEF).exists())


def _idle_seconds(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return 0.0
