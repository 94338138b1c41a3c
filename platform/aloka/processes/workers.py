"""The Celery workers of one machine: for each kind of job, one or one for each core."""

import logging
import os
import signal
import time
import warnings
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from celery import signals
from celery.exceptions import SecurityWarning
from celery.worker import state as celery_state
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, close_old_connections

from aloka.celery import app
from aloka.processes.supervisor import Part
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.arena.cores import usable_cores
from aloka_tournaments.arena.cpu_quota import cores_for, within_quota
from aloka_tournaments.jobs import faults, offers, stop_requests, workers
from aloka_tournaments.jobs.registry import KINDS

logger = logging.getLogger(__name__)

_PRUNE_SECONDS = 3600


def own_presence(slots: int | None) -> workers.Presence:
    """What this machine can do. Raises `SandboxFaultError` if it can run no bot."""
    arena = Arena.open()
    toolchains = {name: asdict(found) for name, found in arena.builder.toolchains().items()}
    if not toolchains:
        raise SandboxFaultError("No language works here. `aloka doctor` says how to fix that.")
    os.environ["ALOKA_SANDBOX"] = arena.sandbox.name

    # The quota is this worker's own, but the cores are the machine's, which caps all its workers.
    cores = cores_for(arena.sandbox)
    slots = within_quota(min(slots or cores, cores))
    return workers.Presence(cores, slots, arena.sandbox.name, toolchains)


def worker_parts(presence: workers.Presence) -> list[Part]:
    parts = []
    for kind in KINDS:
        if kind.guest_of:
            continue
        kinds = [kind, *(guest for guest in KINDS if guest.guest_of == kind.queue)]
        served = {queue for each in kinds for queue in each.queues_served(presence.toolchains)}
        served = set(filter(offers.is_direct, served))
        served |= {offers.own_queue(each.queue, presence.toolchains) for each in kinds if each.bots}
        numbered = [f"{kind.queue}-{slot + 1}" for slot in range(presence.slots)]
        for name in numbered if kind.on_every_core else [kind.queue]:
            parts.append(Part(name, partial(_consume, name, sorted(served), presence.cores)))
    return [*parts, Part("presence", partial(_report, presence))]


def drop_unused_builds() -> None:
    Arena.open().builder.prune(timedelta(days=settings.ALOKA_KEEP_BUILDS_DAYS))


def _consume(name: str, queue_names: list[str], cores: int) -> None:
    def stop(*signal_details: object) -> None:
        stop_requests.request()
        celery_state.should_stop = os.EX_OK  # type: ignore[assignment]

    def take_over_signals(**details: object) -> None:
        signal.signal(signal.SIGTERM, stop)

    # Docker's machine may have fewer cores than ours. A build must not take one that it lacks.
    os.sched_setaffinity(0, usable_cores()[:cores])
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Bots never run as root, whoever the worker is.
    warnings.simplefilter("ignore", SecurityWarning)
    signals.setup_logging.connect(lambda **details: None, weak=False)  # Keeps Django's.
    signals.worker_ready.connect(take_over_signals, weak=False)
    # The sweep sends again what an outage has cost, and its own warning says what is wrong.
    app.conf.task_annotations = {"*": {"throws": (OperationalError, InterfaceError)}}
    app.Worker(
        hostname=f"{name}@{os.getpid()}",
        queues=queue_names,
        pool_cls="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _report(presence: workers.Presence) -> None:
    """Tell the site that this worker is alive, and keep its cache of builds small."""
    signal.signal(signal.SIGTERM, lambda *details: stop_requests.request())
    next_prune = time.monotonic() + 60
    while not stop_requests.requested():
        close_old_connections()
        try:
            workers.report(presence)
            if time.monotonic() >= next_prune:
                next_prune = time.monotonic() + _PRUNE_SECONDS
                drop_unused_builds()
        except (DatabaseError, SandboxFaultError, OSError) as error:
            logger.warning("The worker cannot report", extra={"error": str(error)})
            faults.note_if_full(error)
        stop_requests.wait(offers.REPORT_SECONDS)
    with suppress(DatabaseError):
        workers.leave(presence)
