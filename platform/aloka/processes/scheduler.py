"""The scheduler. It sweeps by itself, not through the broker, whose losses it has to repair."""

import logging
import signal
import time

from django.db import Error as DatabaseError
from django.db import close_old_connections

from aloka.processes.supervisor import Part
from aloka_tournaments.events import estimates
from aloka_tournaments.jobs import chores, leases, retention, scheduler_pulse, stop_requests, sweep
from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.keyed import strikes
from aloka_tournaments.notifications import announcing

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.5
_ESTIMATE_SECONDS = 2
_NEWS_SECONDS = 3
_RETENTION_SECONDS = 600


def scheduler_part() -> Part:
    return Part("scheduler", _run)


def chores_part() -> Part:
    """A process of its own, so that a long refit does not hold up the sweep."""
    return Part("chores", _do_chores)


def _do_chores() -> None:
    signal.signal(signal.SIGTERM, lambda *details: stop_requests.request())
    while not stop_requests.requested():
        close_old_connections()
        try:
            if not chores.run_due():
                stop_requests.wait(_SWEEP_SECONDS)
        except DatabaseError:  # The sweep warns of it.
            stop_requests.wait(2)


def _run() -> None:
    next_beat = next_estimate = next_news = next_retention = time.monotonic()
    was_away = True
    while True:
        close_old_connections()
        try:
            if was_away:
                with contained("leases of keyed workers"):
                    leases.extend_keyed_leases()
                was_away = False
            if time.monotonic() >= next_beat:
                with contained("pulse"):
                    scheduler_pulse.beat()
                with contained("strikes of keys"):
                    strikes.drop_old_rows()
                next_beat = time.monotonic() + scheduler_pulse.BEAT_SECONDS
            sweep.sweep()
            if time.monotonic() >= next_estimate:
                next_estimate = time.monotonic() + _ESTIMATE_SECONDS
                estimates.announce_changes()
            if time.monotonic() >= next_news:
                next_news = time.monotonic() + _NEWS_SECONDS
                with contained("notifications"):
                    announcing.announce()
            if time.monotonic() >= next_retention:
                next_retention = time.monotonic() + _RETENTION_SECONDS
                with contained("retention"):
                    retention.drop_old_rows()
        except DatabaseError as error:
            logger.warning("The sweep cannot use the database", extra={"error": str(error)})
            was_away = True
            time.sleep(2)
        time.sleep(_SWEEP_SECONDS)
