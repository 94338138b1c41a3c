"""Says which results are followed by a dispatch.

On a small site each one is, so that no core waits. On a large site that work would cost more than
storing the results, so it is done once for many. The sweep does it too, twice a second.
"""

import random
import time

from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.workers import Capacity

_MOST_SLOTS_OF_A_SMALL_SITE = 32
# A tournament's queue holds one match for each slot, and is refilled long before it is empty.
_BATCHES_IN_A_QUEUE = 5
_REMEMBERED_SECONDS = 2

_large_site: tuple[float, Capacity] | None = None


def is_large(capacity: Capacity) -> bool:
    return capacity.slots > _MOST_SLOTS_OF_A_SMALL_SITE


def recent_capacity() -> Capacity:
    """That of a large site is slow to read, and one worker more or less changes little."""
    global _large_site
    if (known := _large_site) and time.monotonic() < known[0]:
        return known[1]
    capacity = workers.capacity()
    _large_site = (time.monotonic() + _REMEMBERED_SECONDS, capacity) if is_large(capacity) else None
    return capacity


def is_due(capacity: Capacity) -> bool:
    """By chance, so that the processes need share no counter."""
    return not is_large(capacity) or random.random() * capacity.slots < _BATCHES_IN_A_QUEUE
