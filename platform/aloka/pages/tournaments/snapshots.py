"""Work done once for all the spectators that a process serves.

A snapshot is kept under the revision that it shows. While games are quick the revision can rise
faster than anyone can read, so a snapshot may also stand in for newer ones for a short while.
Nothing private may go through here.
"""

import threading
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import caches

T = TypeVar("T")

# A new name or rating raises no revision, and shows within this time.
KEPT_SECONDS = 30
# A slow snapshot stands in for this many times what it cost, which bounds its share of a core.
COST_FACTOR = 3
QUICK_SECONDS = 0.25

_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


class Snapshot(NamedTuple, Generic[T]):
    value: T
    revision: int
    made_at: float
    cost: float

    def serves(self, revision: int, lag: float) -> bool:
        if self.revision >= revision:
            return True
        if self.cost > QUICK_SECONDS:
            lag = max(lag, COST_FACTOR * self.cost)
        return time.monotonic() - self.made_at < lag


def snapshot(key: str, revision: int, make: Callable[[], T], *, lag: float = 0) -> Snapshot[T]:
    """What `make` gives at this revision, or gave at an earlier one less than `lag` seconds ago."""
    cache = caches["pages"]
    kept: Snapshot[T] | None = cache.get(key)
    if kept and kept.serves(revision, lag):
        return kept
    # One thread does the work. The others that may lag take what there is, and the rest wait.
    lock = _locks.setdefault(key, threading.Semaphore())
    if not lock.acquire(blocking=False):
        if kept and lag:
            return kept
        lock.acquire()
    try:
        kept = cache.get(key)
        if kept and kept.serves(revision, lag):
            return kept
        began = time.thread_time()
        value = make()
        made = Snapshot(value, revision, time.monotonic(), time.thread_time() - began)
        cache.set(key, made, KEPT_SECONDS)
        return made
    finally:
        lock.release()
