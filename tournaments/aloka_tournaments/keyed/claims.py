"""A claim, from its order to its outcome, for a worker that has only a key.

These are the steps of `jobs/running.py`, with the order kept in a row between them. Each raises
`SiteRefusalError`, and is safe to repeat.
"""

import hashlib
import re
import time
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.utils import timezone

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.limits import Limits
from aloka_tournaments.analysis import dispatch as analyses
from aloka_tournaments.arena.limits import limits_as_variables
from aloka_tournaments.bots import stopped_building
from aloka_tournaments.bots.stored_sources import read_source
from aloka_tournaments.jobs import faults, leases
from aloka_tournaments.jobs.observing import ClaimLostError
from aloka_tournaments.jobs.registry import KINDS, JobKind
from aloka_tournaments.keyed import keys, reports, strikes
from aloka_tournaments.keyed.protocol import (
    Advice,
    ClaimRequest,
    Failure,
    Grant,
    Progress,
    SiteRefusalError,
    Status,
    decode,
    encode,
)
from aloka_tournaments.matches import live_positions
from aloka_tournaments.models import HeldOrder, Strike, Version, WorkerKey
from aloka_tournaments.models.rows import Change, Select, blanks, insert
from aloka_tournaments.orders.analysing import GameOrder, PositionOrder
from aloka_tournaments.orders.checks.bounds import DETAIL_CHARS, cut, most_log_chars
from aloka_tournaments.orders.checks.games import check_live
from aloka_tournaments.orders.errands import ERRANDS, bots_of, errand_name
from aloka_tournaments.orders.playing import PlayOrder

ORDERS_FOR_A_CORE = 4
"""A worker with one core has four processes."""

_TICKET = re.compile(r"[\w-]{0,32}", re.ASCII)
_LEAST_PATIENCE_SECONDS = 1800


@dataclass
class Holding:
    """An order, and the claim that is still its key's."""

    held: HeldOrder
    claim: leases.Claim[Any]

    @cached_property
    def order(self) -> Any:
        return decode(ERRANDS[self.held.errand].order, self.held.order)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.claim.started

    def blame(self, cause: Strike.Cause, message: str) -> None:
        message = cut(message, DETAIL_CHARS)
        strikes.blame(self.held, self.claim.job, self.claim.row(), cause, message)

    def end(self) -> None:
        _dropping().run(pk=self.held.pk)


def claim(key: WorkerKey, request: ClaimRequest, outcome_bytes: int) -> Grant | None:
    """None if the message was stale, or the job should not have been in the queue."""
    if key.struck_at:
        strikes.suspend_if_failing(key)
        keys.check(key)
    kind, worker = _kind(request.task), reports.name_under(key, request.process)
    try:
        pk = kind.model._meta.pk.to_python(request.job)
    except ValidationError:
        return None
    if not _TICKET.fullmatch(request.ticket):
        return None
    identity = encode([key.digest, kind.task, str(pk), request.ticket, request.nonce])
    token = hashlib.blake2b(identity, digest_size=16).hexdigest()
    claimed = leases.claim_job(kind.model, pk, request.ticket, token, worker, key.pk)
    if claimed is None:
        return None
    order = None
    with leases.guarding(claimed):
        order = kind.draw_up(claimed)
    if order is None:
        return None
    errand, text = errand_name(order), encode(order).decode()
    held = HeldOrder(
        token=token,
        key_id=key.pk,
        task=kind.task,
        job_id=str(pk),
        errand=errand,
        order=text,
        claimed_at=timezone.now(),
    )
    _hold(Holding(held, claimed))
    lease = settings.ALOKA_LEASE_SECONDS
    return Grant(token, errand, text, lease, outcome_bytes, limits_as_variables())


def find(secret: str, token: str) -> Holding:
    """Another key's claim is like one that never was."""
    held = _held_by_key().first(pk=token, digest=keys.digest_of(secret))
    if held is None:
        keys.authenticate(secret)
        raise _lost()
    keys.check(held.key)
    model = _kind(held.task).model
    claimed = leases.find_claim(model, held.job_id, token)
    if claimed is None:
        leases.let_go(model, held.job_id)
        held.delete()
        raise _lost()
    claimed.started -= max((timezone.now() - held.claimed_at).total_seconds(), 0)
    return Holding(held, claimed)


def source(holding: Holding, digest: str) -> bytes:
    if digest not in [bot.digest for bot in bots_of(holding.order)]:
        raise SiteRefusalError(Status.NOT_IN_THE_ORDER, "The order names no such source.")
    return _read(holding, digest)


def progress(holding: Holding, news: Progress) -> Advice:
    """Raises `ValueError` for a live game that breaks the rules."""
    is_overdue = holding.seconds > _LEAST_PATIENCE_SECONDS + _longest_work(holding.order)
    if is_overdue or (news.renews and not holding.claim.renew()):
        raise _lost()
    if news.game:
        live_positions.publish(holding.claim.job.pk, check_live(holding.order, **vars(news.game)))
    is_analysis = isinstance(holding.order, GameOrder | PositionOrder)
    return Advice(is_event_queued=is_analysis and analyses.is_event_queued())


def deliver(holding: Holding, body: bytes) -> None:
    errand = ERRANDS[holding.held.errand]
    try:
        outcome = decode(errand.outcome, body)
        outcome = errand.check(holding.order, outcome, lambda digest: _read(holding, digest))
    except ValueError as error:
        message = cut(f"The site refused the outcome. {error}", DETAIL_CHARS)
        holding.blame(Strike.Cause.REFUSED, message)
        raise SiteRefusalError(Status.OUTCOME_REFUSED, message) from None
    try:
        _kind(holding.held.task).store(holding.claim, outcome)
    except ClaimLostError:
        holding.end()
        raise _lost() from None
    except Exception as error:
        if faults.is_outage(error):
            raise  # The worker sends it again.
        holding.blame(Strike.Cause.FAULT, faults.log_fault(holding.claim.job.title, error))
    holding.end()


def give_up(holding: Holding, failure: Failure) -> None:
    if failure.cause == "stopping":
        # It counts too, or a key could collect sources by claiming orders and handing them back.
        if holding.claim.hand_back():
            strikes.add(holding.held, Strike.Cause.HANDED_BACK)
        holding.end()
    elif failure.cause == "fault":
        holding.blame(Strike.Cause.FAULT, failure.message)
    else:
        _hear_of_a_failed_build(holding, failure)


def _hear_of_a_failed_build(holding: Holding, failure: Failure) -> None:
    """It ends the version and gives walkovers, so one key's word is not enough."""
    named = [bot for bot in bots_of(holding.order) if bot.version_id == failure.version_id]
    if not (failure.version_id and named and named[0].plan):
        message = (
            "The site refused the outcome. It blames a version that the order does not rebuild."
        )
        holding.blame(Strike.Cause.REFUSED, message)
        raise SiteRefusalError(Status.OUTCOME_REFUSED, message)
    job = holding.claim.job
    if not strikes.is_confirmed(holding.held, job):
        holding.blame(Strike.Cause.FAULT, f"{named[0].name} stopped building on this worker.")
        return
    ready = Version.objects.filter(pk=failure.version_id, status=Version.Status.READY)
    ready.update(worker_key=holding.held.key_id)  # So that voiding the key builds it again.
    stopped_building.withdraw(failure.version_id, cut(failure.message, most_log_chars()), job)
    strikes.pardon(holding.held)
    holding.end()


def _hold(holding: Holding) -> None:
    """The key is read again afterwards, so that no race gets past a revocation or the bound."""
    held = holding.held
    insert([held], 'ON CONFLICT (token) DO UPDATE SET "order" = excluded."order"')
    key = _key_with_holds().first(pk=held.key_id)
    assert key
    try:
        if key.holds > ORDERS_FOR_A_CORE * keys.check(key).cores:
            message = f"The key {key.name} holds all the orders that it may."
            raise SiteRefusalError(Status.TOO_MANY, message)
    except SiteRefusalError:
        holding.claim.hand_back()
        holding.end()
        raise


@cache
def _held_by_key() -> Select[HeldOrder]:
    orders = HeldOrder.objects.select_related("key").filter(**blanks(HeldOrder, "pk"))
    return Select(orders.filter(key__digest=blanks(WorkerKey, "digest")["digest"]))


@cache
def _key_with_holds() -> Select[Any]:
    key = WorkerKey.objects.filter(**blanks(WorkerKey, "pk"))
    return Select(key.annotate(holds=Count("orders")))


@cache
def _dropping() -> Change:
    return Change(HeldOrder.objects.filter(**blanks(HeldOrder, "pk")))


def _read(holding: Holding, digest: str) -> bytes:
    """The storage is the site's, so its failure is no key's."""
    try:
        return read_source(digest)
    except SandboxFaultError as error:
        job = holding.claim.job
        leases.retry_later(job, holding.claim.row(), faults.log_fault(job.title, error))
        holding.end()
        raise _lost() from None


def _longest_work(order: object) -> float:
    """In seconds, and far past what is usual. No key keeps a job for ever by renewing its lease."""
    builds = 20 * Limits.from_environment().build_seconds
    if isinstance(order, PlayOrder):
        return builds + 32 * order.settings.time_control.total_ms(500) / 1000
    return builds


def _kind(task: str) -> JobKind[Any, Any, Any]:
    for kind in KINDS:
        if kind.task == task and kind.is_portable:
            return kind
    raise SiteRefusalError(Status.MALFORMED, "A keyed worker cannot take that kind of job.")


def _lost() -> SiteRefusalError:
    return SiteRefusalError(
        Status.CLAIM_LOST, "The key does not hold that order, or no longer does."
    )
