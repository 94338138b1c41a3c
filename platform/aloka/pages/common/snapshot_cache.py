"""Work done once for all the spectators that a process serves.

A snapshot is kept under the revision that it shows. While games are quick the revision can rise
faster than anyone can read, so a snapshot may also stand in for newer ones for a short while.
It is the same for all who may see its subject, and a view must ask `access` before it comes here.
Each caller says what limit or benchmark needs its snapshot.
"""

import threading
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import caches

T = TypeVar("T")

# A new rating raises no revision, and a new visitor sees it after about this long.
KEPT_SECONDS = 30
# A snapshot that may lag does so for at least this many times as long as it took to make. On a
# crowded machine spectators then get their news later, instead of getting no answer.
COST_FACTOR = 3
# One that takes more processor time than this may always lag.
SLOW_SECONDS = 0.5

_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


class Snapshot(NamedTuple, Generic[T]):
    value: T
    revision: int
    begun_at: float
    took: float
    is_slow: bool

    def may_lag(self, lag: float) -> bool:
        return lag > 0 or self.is_slow

    def serves(self, revision: int, lag: float) -> bool:
        is_young = time.monotonic() - self.begun_at < max(lag, COST_FACTOR * self.took)
        return self.revision >= revision or (is_young and self.may_lag(lag))


def snapshot(key: str, revision: int, make: Callable[[], T], *, lag: float = 0) -> Snapshot[T]:
    """What `make` gives at this revision, or gave at an earlier one less than `lag` seconds ago."""
    cache = caches["pages"]
    kept: Snapshot[T] | None = cache.get(key)
    if kept and kept.serves(revision, lag):
        return kept
    # One thread does the work. The others that may lag take what there is, and the rest wait.
    lock = _locks.setdefault(key, threading.Semaphore())
    if not lock.acquire(blocking=False):
        if kept and kept.may_lag(lag):
            return kept
        lock.acquire()
    try:
        kept = cache.get(key)
        if kept and kept.serves(revision, lag):
            return kept
        begun_at, used = time.monotonic(), time.thread_time()
        value = make()
        is_slow = time.thread_time() - used > SLOW_SECONDS
        made = Snapshot(value, revision, begun_at, time.monotonic() - begun_at, is_slow)
        cache.set(key, made, KEPT_SECONDS + 2 * COST_FACTOR * made.took)
        return made
    finally:
        lock.release()
