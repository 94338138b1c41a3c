"""The order in which uploads are built: one on each core, in turn by user."""

from django.db.models import Q

from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.turns import UNCLAIMED, Turns
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.models import Version

_TURNS = Turns(Version, "build_round")


def next_round(owner_id: int | None) -> int:
    """For a new upload."""
    return _TURNS.next_round(Q(bot__owner=owner_id), workers.capacity())


def dispatch(capacity: Capacity) -> None:
    _TURNS.dispatch(capacity.slots, capacity)


def position(version: Version) -> int | None:
    """From 1 for the next to be built. None unless it waits for its turn."""
    return _TURNS.position(version, workers.capacity()) if version.state in UNCLAIMED else None
