"""What a worker does with a message: claim the job, carry out its order and store the outcome."""

import time
from functools import cache
from typing import Any

from aloka_tournaments.analysis import dispatch as analyses
from aloka_tournaments.bots import stopped_building
from aloka_tournaments.bots.stored_sources import read_source
from aloka_tournaments.jobs import leases
from aloka_tournaments.jobs.observing import WorkerObserver
from aloka_tournaments.jobs.registry import J, JobKind, Order, Outcome
from aloka_tournaments.matches import live_positions
from aloka_tournaments.orders.observer import LiveGame
from aloka_tournaments.orders.workshop import StoppedBuildingError, Workshop

_LOOK_SECONDS = 0.1


def run_job(kind: JobKind[J, Order, Outcome], pk: str, ticket: str) -> None:
    with leases.claiming(kind.model, pk, ticket) as claim:
        if claim is None or (order := kind.draw_up(claim)) is None:
            return
        observer = _SiteObserver(claim)
        try:
            kind.store(claim, kind.carry_out(order, _own_workshop(), observer))
        except StoppedBuildingError as error:
            observer.confirm_failure()
            stopped_building.withdraw(error.version_id, str(error), claim.job)


@cache
def _own_workshop() -> Workshop:
    return Workshop(read_source)


class _SiteObserver(WorkerObserver):
    def __init__(self, claim: leases.Claim[Any]) -> None:
        super().__init__(claim.lost)
        self._claim = claim
        self._can_publish = True
        self._is_event_queued, self._next_look = False, 0.0

    def is_event_queued(self) -> bool:
        if time.monotonic() >= self._next_look:
            self._is_event_queued = analyses.is_event_queued()
            self._next_look = time.monotonic() + _LOOK_SECONDS
        return self._is_event_queued

    def on_game(self, game: LiveGame) -> None:
        if self._can_publish:
            self._can_publish = live_positions.publish(self._claim.job.pk, game)
