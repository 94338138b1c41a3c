"""One game for each core, among all the workers and commands of a host.

A core is held by a lock on its file, which the kernel frees when the holder dies. Those who wait
leave a ticket, so that cores go to whoever asked first. A ticket counts only while its owner keeps
touching it: a waiter that was killed or frozen holds nobody up.
"""

import fcntl
import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from aloka_sandbox.errors import SandboxFaultError

_POLL_SECONDS = 0.01
_POLL_SECONDS_BEHIND_OTHERS = 0.05
_TICKET_SECONDS = 2.0


class _Lock(NamedTuple):
    core: int
    descriptor: int


class _Held(threading.local):
    """The lock of the current thread, and how many blocks share it."""

    lock: _Lock | None = None
    blocks = 0
    cores_before: frozenset[int] = frozenset()


_held = _Held()


def usable_cores() -> list[int]:
    """The cores on which this thread may run, when it holds none."""
    return sorted(_held.cores_before if _held.lock else os.sched_getaffinity(0))


@contextmanager
def hold_core() -> Iterator[int]:
    """Wait for a core that no other game has, and pin the calling thread to it. Re-entrant."""
    if _held.lock is None:
        cores = usable_cores()
        with _as_fault():
            _held.lock = _wait_for_lock(cores)
        _held.cores_before = frozenset(cores)
    lock = _held.lock
    _held.blocks += 1
    try:
        os.sched_setaffinity(0, {lock.core})
        yield lock.core
    finally:
        _held.blocks -= 1
        if not _held.blocks:
            _held.lock = None
            _unlock(lock)
            os.sched_setaffinity(0, _held.cores_before)


@contextmanager
def borrow_core() -> Iterator[int]:
    """Pin the calling thread at once: to a free core if there is one, else beside a game.

    For short work that a person waits for. The game beside it loses no time on its clocks.
    """
    cores, before = usable_cores(), os.sched_getaffinity(0)
    with _as_fault():
        lock = _held.lock or _try_lock(cores)
    core = lock.core if lock else cores[threading.get_native_id() % len(cores)]
    try:
        os.sched_setaffinity(0, {core})
        yield core
    finally:
        if lock and lock is not _held.lock:
            _unlock(lock)
        os.sched_setaffinity(0, before)


def could_give_way() -> bool:
    """Whether somebody waits for this thread's core, and would get it when the block ends."""
    if _held.lock is None or _held.blocks > 1:
        return False
    with _as_fault():
        return not _not_awaited([_held.lock.core])


def _wait_for_lock(cores: list[int]) -> _Lock:
    if lock := _try_lock(_not_awaited(cores)):
        return lock
    mask = sum(1 << core for core in cores)
    ticket = _folder() / f"ticket-{time.time_ns()}-{threading.get_native_id()}-{mask:x}"
    try:
        while True:
            ticket.touch()
            ours = _not_awaited(cores, before=ticket)
            if lock := _try_lock(ours):
                return lock
            time.sleep(_POLL_SECONDS if ours else _POLL_SECONDS_BEHIND_OTHERS)
    finally:
        ticket.unlink(missing_ok=True)


def _not_awaited(cores: list[int], before: Path | None = None) -> list[int]:
    """Those of `cores` that no earlier ticket asks for."""
    for ticket in sorted(_folder().glob("ticket-*")):
        if ticket == before or not cores:
            break
        with suppress(FileNotFoundError):
            if abs(time.time() - ticket.stat().st_mtime) > _TICKET_SECONDS:
                ticket.unlink()
            else:
                mask = int(ticket.name.rpartition("-")[2], 16)
                cores = [core for core in cores if not mask >> core & 1]
    return cores


def _try_lock(cores: Iterable[int]) -> _Lock | None:
    folder = _folder()
    for core in cores:
        descriptor = os.open(folder / f"core-{core}", os.O_RDONLY | os.O_CREAT, 0o644)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
        else:
            return _Lock(core, descriptor)
    return None


def _unlock(lock: _Lock) -> None:
    # Closing is not enough while a forked child has a copy of the descriptor.
    fcntl.flock(lock.descriptor, fcntl.LOCK_UN)
    os.close(lock.descriptor)


def _folder() -> Path:
    chosen = os.environ.get("ALOKA_CORE_LOCKS")
    folder = Path(chosen) if chosen else platformdirs.user_cache_path("aloka") / "cores"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SandboxFaultError(
            f"Cannot share out the cores: {error}. Set ALOKA_CORE_LOCKS to a folder that this "
            "user can write to."
        ) from error
