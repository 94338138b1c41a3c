"""How any worker follows the job that it has claimed. It needs no database."""

import threading

from aloka_tournaments.jobs import stop_requests
from aloka_tournaments.orders.observer import Observer, StoppingError


class ClaimLostError(Exception):
    """The job went to somebody else, or was cancelled. What was done for it is dropped."""


class WorkerObserver(Observer):
    def __init__(self, lost: threading.Event) -> None:
        """Whoever renews the lease sets `lost`."""
        self._lost = lost

    def is_stopping(self) -> bool:
        return stop_requests.requested()

    def check(self) -> None:
        if self._lost.is_set():
            raise ClaimLostError
        if stop_requests.is_overdue():
            raise StoppingError
