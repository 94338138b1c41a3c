"""Checks a keyed worker's settings against its site, and runs its processes."""

import logging
import multiprocessing
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from multiprocessing.queues import SimpleQueue

from celery import Celery
from django.conf import settings
from redis import ConnectionPool

from aloka.cli.author.api_client import site_address
from aloka.cli.errors import CommandError, refusing
from aloka.keyed_worker import sources
from aloka.keyed_worker.client import Client, SiteDownError, patiently
from aloka.keyed_worker.running import Runner
from aloka.processes import machine
from aloka.processes.supervisor import Part, Supervisor
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.folders import data_folder
from aloka_tournaments.jobs.presence import Presence
from aloka_tournaments.keyed.protocol import SiteRefusalError, Status, Terms

logger = logging.getLogger(__name__)

REPORTED_FILE = "reported"
"""In the data folder. It is touched whenever the site accepts a report, for health checks."""

_SECONDS_FOR_A_SITE_TO_START = 4


def run(slots: int | None) -> None:
    """Until it is told to stop. Raises `CommandError`, also if the key is revoked meanwhile."""
    site = _site()
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with refusing(SandboxFaultError):
        presence = machine.own_presence(slots)
    terms, app = _connect(site, presence)
    if terms.slots < presence.slots:
        print(
            f"The key allows only {terms.slots} of this machine's {presence.slots} games at once."
        )
    presence = replace(presence, slots=terms.slots)
    print(f"Worker {terms.key_name}/{presence.name} is ready. {presence.describe()}", flush=True)

    dismissals: SimpleQueue[str] = multiprocessing.get_context("fork").SimpleQueue()
    parts = machine.consumer_parts(app, terms.processes, presence.cores)
    parts.append(Part("presence", lambda: _be_present(site.copy(), presence, dismissals)))
    with Supervisor(parts) as supervisor:
        while supervisor.tend():
            if not dismissals.empty():
                raise CommandError(dismissals.get())


def check() -> str:
    """For `aloka doctor`. It changes nothing on the site. Raises `CommandError`."""
    site, python = _site(), {"python": {"title": "", "version": "", "flags": ""}}
    terms, _ = _connect(site, Presence(1, 1, "", python))
    return f"{site.url} accepts the key {terms.key_name}, and its broker answers."


def _connect(site: Client, presence: Presence) -> tuple[Terms, Celery]:
    deadline = time.monotonic() + _SECONDS_FOR_A_SITE_TO_START
    with refusing(SiteDownError, SiteRefusalError):
        terms = patiently(partial(site.hello, presence), lambda: time.monotonic() > deadline)
    app = _app(site, terms)
    _check_broker(app, terms)
    return terms, app


def _site() -> Client:
    for name in ("ALOKA_WORKER_KEY", "ALOKA_URL", "REDIS_URL"):
        if not getattr(settings, name):
            raise CommandError(
                f"{name} is not set. A worker with a key also needs ALOKA_URL and REDIS_URL."
            )
    key = settings.ALOKA_WORKER_KEY.strip("'\" ")  # type: ignore[misc]  # Not a site's setting.
    if not (key.isascii() and key.isprintable()):
        raise CommandError("ALOKA_WORKER_KEY is no key. `aloka worker-key NAME` prints one.")
    with refusing(CommandError, about="ALOKA_URL"):
        return Client(site_address(settings.ALOKA_URL), key)


def _app(site: Client, terms: Terms) -> Celery:
    app = Celery("aloka", fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    runner = cache(lambda: Runner(site.copy()))  # Each process makes its own.

    def add_task(name: str) -> None:
        @app.task(name=name, shared=False)
        def task(job_id: str, ticket: str = "") -> None:
            runner().run(name, str(job_id), str(ticket))

    for name in terms.tasks:
        add_task(name)
    return app


def _check_broker(app: Celery, terms: Terms) -> None:
    if terms.redis_database is None:
        raise CommandError("The site has no REDIS_URL, so only its own machine can get its work.")
    if (
        ConnectionPool.from_url(settings.REDIS_URL).connection_kwargs.get("db", 0)
        != terms.redis_database
    ):
        raise CommandError(f"REDIS_URL must end with /{terms.redis_database}, as the site's does.")
    try:
        with app.connection_for_read() as connection:
            connection.ensure_connection(max_retries=1, interval_start=1)
    except Exception as error:  # Redis and Celery each have their own kinds.
        raise CommandError(f"Cannot use the broker at REDIS_URL: {error}") from error


def _be_present(site: Client, presence: Presence, dismissals: "SimpleQueue[str]") -> None:
    trouble = ""

    def report() -> None:
        nonlocal trouble
        try:
            site.report(presence)
            trouble = ""
            (data_folder() / REPORTED_FILE).touch()
        except (SiteRefusalError, SiteDownError, OSError) as error:
            if getattr(error, "status", None) in (Status.BAD_KEY, Status.OTHER_RELEASE):
                dismissals.put(str(error))
            elif str(error) != trouble:
                trouble = str(error)
                logger.warning("The worker cannot report", extra={"error": trouble})

    def prune() -> None:
        machine.drop_unused_builds()
        sources.drop_unused()

    machine.keep_reporting(report, prune)
    with suppress(SiteRefusalError, SiteDownError):
        site.leave(presence)
