"""The uploads that this machine was sent lately, so that each is fetched once."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.folders import data_folder
from aloka_tournaments.orders.workshop import digest_of

_KEEP_SECONDS = 24 * 3600


def fetch(digest: str, download: Callable[[], bytes]) -> bytes:
    path = _folder() / digest
    with suppress(OSError):
        if digest_of(kept := path.read_bytes()) == digest:
            path.touch()
            return kept
    if digest_of(content := download()) != digest:
        raise SandboxFaultError(f"The source {digest} was damaged on its way from the site.")
    with suppress(OSError):  # It is only a cache.
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(content)
        Path(draft.name).replace(path)
    return content


def drop_unused() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - _KEEP_SECONDS:
                path.unlink()


def _folder() -> Path:
    return data_folder() / "sources"
