"""What a keyed worker does with a message: claim the job, carry out its order, send the outcome."""

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from aloka.keyed_worker import sources
from aloka.keyed_worker.client import Client, SiteDownError, claim_request, patiently
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.jobs import stop_requests
from aloka_tournaments.jobs.observing import ClaimLostError, WorkerObserver
from aloka_tournaments.keyed.protocol import (
    Failure,
    Grant,
    SiteRefusalError,
    Status,
    decode,
    encode,
)
from aloka_tournaments.orders.checks.bounds import cut, most_log_chars
from aloka_tournaments.orders.errands import ERRANDS
from aloka_tournaments.orders.observer import LiveGame, StoppingError
from aloka_tournaments.orders.workshop import StoppedBuildingError, Workshop

logger = logging.getLogger(__name__)

T = TypeVar("T")

_REFUSED_PAUSE_SECONDS = 3
_FAULT_PAUSE_SECONDS = 1
"""So that a healthy worker gets the job that this one has failed."""
_NEWS_SECONDS = {"run": 0.2, "analyse": 0.5, "study": 0.5}
_USUAL_NEWS_SECONDS = 1.0
"""Each live position is a request, and a site may have a hundred workers."""


class Runner:
    """One for each process."""

    def __init__(self, site: Client) -> None:
        self._site = site
        self._limits: dict[str, str] = {}
        self._workshop = Workshop(self._fetch)
        self._lease: _Lease | None = None

    def run(self, task: str, job: str, ticket: str) -> None:
        if (grant := self._claim(task, job, ticket)) is None:
            return
        if grant.limits != self._limits:
            os.environ.update(grant.limits)
            self._limits, self._workshop = grant.limits, Workshop(self._fetch)
        self._lease = lease = _Lease(self._site, grant)
        try:
            self._work(grant, lease)
        except ClaimLostError:
            logger.info("The job is no longer ours", extra={"task": task, "job": job})
        except SiteDownError as error:
            logger.warning("The site was not told of a job's end", extra={"error": str(error)})
        finally:
            lease.end()

    def _claim(self, task: str, job: str, ticket: str) -> Grant | None:
        """While the key is refused, it waits here, and so takes no messages from other workers."""
        claim = partial(self._site.claim, claim_request(task, job, ticket))
        while not stop_requests.requested():
            try:
                return patiently(claim, stop_requests.requested)
            except SiteDownError as error:
                logger.warning("Cannot claim a job", extra={"error": str(error)})
                break
            except SiteRefusalError as refusal:
                if refusal.status in (Status.MALFORMED, Status.TOO_LARGE):
                    break
                stop_requests.wait(_REFUSED_PAUSE_SECONDS)
        return None

    def _work(self, grant: Grant, lease: "_Lease") -> None:
        try:
            errand = ERRANDS[grant.errand]
            outcome = errand.carry_out(decode(errand.order, grant.order), self._workshop, lease)
            lease.ask(self._site.deliver, _within(grant.outcome_bytes, outcome))
        except ClaimLostError:
            raise
        except Exception as error:
            failure = _failure_of(error)
            lease.ask(self._site.give_up, failure)
            if failure.cause != "stopping":
                stop_requests.wait(_FAULT_PAUSE_SECONDS)

    def _fetch(self, digest: str) -> bytes:
        assert self._lease
        return sources.fetch(digest, partial(self._lease.ask, self._site.source, digest))


class _Lease(WorkerObserver):
    """A thread renews it and sends the live game, so that no game ever waits for the site."""

    def __init__(self, site: Client, grant: Grant) -> None:
        super().__init__(threading.Event())
        self._site, self._grant = site, grant
        self._finished = threading.Event()
        self._game: LiveGame | None = None
        self._wants_advice = self._is_event_queued = False
        threading.Thread(target=self._keep_in_touch, name="lease", daemon=True).start()

    def ask(self, call: Callable[..., T], argument: object) -> T:
        """A call about this claim, which outlasts a restart of the site."""
        self._game = None
        try:
            return patiently(partial(call, self._grant.token, argument), stop_requests.is_overdue)
        except SiteRefusalError as refusal:
            if refusal.status != Status.CLAIM_LOST:
                logger.warning("Refused by the site", extra={"error": str(refusal)})
            raise ClaimLostError from refusal

    def end(self) -> None:
        self._finished.set()

    def is_event_queued(self) -> bool:
        self._wants_advice = True
        return self._is_event_queued

    def on_game(self, game: LiveGame) -> None:
        self._game = game | {"logs": list(game.get("logs", ()))}

    def _keep_in_touch(self) -> None:
        between_renewals = self._grant.lease_seconds / 5
        pause = min(_NEWS_SECONDS.get(self._grant.errand, _USUAL_NEWS_SECONDS), between_renewals)
        next_renewal = time.monotonic() + between_renewals
        while not (self._finished.wait(pause) or self._lost.is_set()):
            game, self._game = self._game, None
            renews = time.monotonic() + pause / 2 >= next_renewal
            if game or renews or self._wants_advice:
                with suppress(SiteDownError):
                    self._tell(game, renews)
                    if renews:
                        next_renewal = time.monotonic() + between_renewals

    def _tell(self, game: LiveGame | None, renews: bool) -> None:
        try:
            advice = self._site.progress(self._grant.token, renews=renews, game=game)
            self._is_event_queued = advice.is_event_queued
        except SiteRefusalError as refusal:
            if refusal.status not in (Status.MALFORMED, Status.TOO_LARGE):
                self._lost.set()


def _within(most_bytes: int, outcome: object) -> bytes:
    """A slice that is too large loses its last pairs, which the next slice plays."""
    while len(body := encode(outcome)) > most_bytes:
        if not (isinstance(outcome, list) and len(outcome) > 2):
            raise SandboxFaultError(
                f"The outcome has {len(body):,} bytes, and the site takes {most_bytes:,}. Lower "
                "ALOKA_MAX_LOG_KB or raise ALOKA_MAX_UPLOAD_MB there."
            )
        outcome = outcome[: 2 * (len(outcome) // 4)]
    return body


def _failure_of(error: Exception) -> Failure:
    # What stops a worker may have hit the build too.
    if isinstance(error, StoppingError) or stop_requests.requested():
        return Failure("stopping")
    text = cut(str(error), most_log_chars())
    if isinstance(error, StoppedBuildingError):
        return Failure("stopped building", text, error.version_id)
    is_bug = not isinstance(error, SandboxFaultError | SiteDownError | OSError)
    message = f"Internal error: {error!r:.2000}" if is_bug else text
    logger.warning("Fault", extra={"error": message}, exc_info=is_bug)
    return Failure("fault", message)
