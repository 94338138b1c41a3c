"""The processes of a worker that has the database."""

import logging
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, close_old_connections

from aloka.celery import app
from aloka.processes.machine import consumer_parts, drop_unused_builds, keep_reporting, own_presence
from aloka.processes.supervisor import Part
from aloka_tournaments.jobs import faults, workers
from aloka_tournaments.jobs.presence import Presence

__all__ = ["drop_unused_builds", "own_presence", "worker_parts"]

logger = logging.getLogger(__name__)


def worker_parts(presence: Presence) -> list[Part]:
    # The sweep sends again what an outage has cost, and its own warning says what is wrong.
    app.conf.task_annotations = {"*": {"throws": (OperationalError, InterfaceError)}}
    consumers = consumer_parts(app, workers.queues_by_process(presence), presence.cores)
    return [*consumers, Part("presence", partial(_be_present, presence))]


def _be_present(presence: Presence) -> None:
    def report() -> None:
        close_old_connections()
        try:
            workers.report(presence)
        except (DatabaseError, OSError) as error:
            logger.warning("The worker cannot report", extra={"error": str(error)})
            faults.note_if_full(error)

    keep_reporting(report, drop_unused_builds)
    with suppress(DatabaseError):
        workers.leave(presence)
