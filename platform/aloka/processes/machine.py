"""What every worker does on its machine, whether it has the database or only a key."""

import logging
import os
import signal
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from celery.worker import state as celery_state
from django.conf import settings

from aloka.processes.supervisor import Part
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.arena.cores import usable_cores
from aloka_tournaments.arena.cpu_quota import cores_for, within_quota
from aloka_tournaments.jobs import stop_requests
from aloka_tournaments.jobs.presence import REPORT_SECONDS, Presence

logger = logging.getLogger(__name__)

_PRUNE_SECONDS = 3600


def own_presence(slots: int | None) -> Presence:
    """What this machine can do. Raises `SandboxFaultError` if it can run no bot."""
    arena = Arena.open()
    toolchains = {name: asdict(found) for name, found in arena.builder.toolchains().items()}
    if not toolchains:
        raise SandboxFaultError("No language works here. `aloka doctor` says how to fix that.")
    os.environ["ALOKA_SANDBOX"] = arena.sandbox.name

    # The quota is this worker's own, but the cores are the machine's, which caps all its workers.
    cores = cores_for(arena.sandbox)
    slots = within_quota(min(slots or cores, cores))
    return Presence(cores, slots, arena.sandbox.name, toolchains)


def consumer_parts(app: Celery, queues_by_process: dict[str, list[str]], cores: int) -> list[Part]:
    return [
        Part(name, partial(_consume, app, name, queue_names, cores))
        for name, queue_names in queues_by_process.items()
    ]


def drop_unused_builds() -> None:
    Arena.open().builder.prune(timedelta(days=settings.ALOKA_KEEP_BUILDS_DAYS))


def keep_reporting(report: Callable[[], None], prune: Callable[[], None]) -> None:
    """Tell the site that this worker is alive, and keep its caches small, until it must stop."""
    signal.signal(signal.SIGTERM, lambda *details: stop_requests.request())
    next_prune = time.monotonic() + 60
    while not stop_requests.requested():
        report()
        if time.monotonic() >= next_prune:
            next_prune = time.monotonic() + _PRUNE_SECONDS
            try:
                prune()
            except (SandboxFaultError, OSError) as error:
                logger.warning("Cannot drop unused builds", extra={"error": str(error)})
        stop_requests.wait(REPORT_SECONDS)


def _consume(app: Celery, name: str, queue_names: list[str], cores: int) -> None:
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
