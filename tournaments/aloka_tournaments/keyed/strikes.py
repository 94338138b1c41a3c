"""Who is to blame when a key stores nothing from a claim: the key, or the job?

The key is, until a second worker fails on the same order. Then it is the job, which stalls as after
any fault, and the first key is pardoned.
"""

import hashlib
import time
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from aloka_tournaments.jobs import faults, leases, offers
from aloka_tournaments.jobs.queues import after
from aloka_tournaments.jobs.registry import KINDS, J, needs_of
from aloka_tournaments.keyed import keys
from aloka_tournaments.models import Game, HeldOrder, Job, Strike, WorkerKey

MOST_FOR_AN_ORDER = 3
"""Fewer than suspend a key, so that one job alone never does."""
BAD_LEASES = 8
"""A key is suspended with strikes in so many periods of a lease. One mishap hits two at most."""
REMEMBERED_LEASES = 40
GAMES_FOR_A_STRIKE = 10
"""A key that stores so many for each strike works well enough."""

_PAUSE_SECONDS = 5
_LOADED_AT = time.monotonic()


def blame(held: HeldOrder, job: J, row: QuerySet[J], cause: Strike.Cause, message: str) -> None:
    """End the claim that `row` selects, and have the job tried again."""
    strikes = _on_order(held)
    is_again = strikes.filter(key=held.key_id).count() >= MOST_FOR_AN_ORDER
    has_failed_elsewhere = strikes.exclude(key=held.key_id).exists()
    if has_failed_elsewhere or job.attempts > 1 or (is_again and _is_alone(held, job)):
        if not leases.retry_later(job, row, message):
            return
        # With no second opinion, only what the worker has explained is pardoned.
        (strikes if has_failed_elsewhere else strikes.filter(cause=Strike.Cause.FAULT)).delete()
    else:
        if not leases.hand_back(job, row, pause=_PAUSE_SECONDS if is_again else 0):
            return
        faults.record_fault(job.title, message, job.event_id, job.worker)
        if not is_again:
            add(held, cause)
    HeldOrder.objects.filter(pk=held.pk).delete()


def is_confirmed(held: HeldOrder, job: Job) -> bool:
    """Whether to believe that an order cannot be done: another worker agrees, or none can try."""
    others = _on_order(held).filter(cause=Strike.Cause.FAULT).exclude(key=held.key_id)
    return job.attempts > 1 or others.exists() or _is_alone(held, job)


def add(held: HeldOrder, cause: Strike.Cause) -> None:
    Strike.objects.create(key_id=held.key_id, order=_digest(held), cause=cause, at=Now())
    WorkerKey.objects.filter(pk=held.key_id).update(struck_at=Now())


def pardon(held: HeldOrder) -> None:
    _on_order(held).delete()


def suspend_if_failing(key: WorkerKey) -> None:
    """Suspend a key that keeps failing. It is for the web server, as the key asks for more work.

    A claim that was dropped before this server started may have found no site to renew it.
    """
    lease: int = settings.ALOKA_LEASE_SECONDS
    WorkerKey.objects.filter(pk=key.pk, struck_at=key.struck_at).update(struck_at=None)
    was_away = {
        "cause": Strike.Cause.DROPPED,
        "at__lt": after(_LOADED_AT - time.monotonic() + lease),
    }
    recent = key.strikes.filter(at__gt=after(-REMEMBERED_LEASES * lease)).exclude(**was_away)
    times = list(recent.values_list("at", flat=True))
    if len({at.timestamp() // lease for at in times}) < BAD_LEASES:
        return
    enough = GAMES_FOR_A_STRIKE * len(times)
    played = Game.objects.filter(worker_key=key).order_by("-pk").values_list("played_at", flat=True)
    since = max(times) - timedelta(seconds=REMEMBERED_LEASES * lease)
    if not any(at > since for at in played[enough - 1 : enough]) and keys.suspend(key):
        message = f"The key is suspended: {len(times)} of its latest claims came to nothing."
        faults.record_fault(f"key {key.name}", message, None, key.name)
    key.refresh_from_db()


def drop_old_rows() -> None:
    """Old strikes, and orders whose job was cancelled or sent anew while a dead worker had it."""
    lease: int = settings.ALOKA_LEASE_SECONDS
    Strike.objects.filter(at__lt=after(-REMEMBERED_LEASES * lease)).delete()
    old = HeldOrder.objects.filter(claimed_at__lt=after(-lease))
    tasks = set(old.values_list("task", flat=True))
    for kind in (kind for kind in KINDS if kind.task in tasks):
        running = kind.model._default_manager.filter(state=Job.State.RUNNING)
        old.filter(task=kind.task).exclude(token__in=running.values("token")).delete()


def _on_order(held: HeldOrder) -> QuerySet[Strike]:
    return Strike.objects.filter(order=_digest(held)).exclude(cause=Strike.Cause.HANDED_BACK)


def _digest(held: HeldOrder) -> str:
    return hashlib.blake2b(f"{held} {held.order}".encode(), digest_size=16).hexdigest()


def _is_alone(held: HeldOrder, job: Job) -> bool:
    others = offers.live_workers().exclude(key=held.key_id).values_list("toolchains", flat=True)
    return not any(offers.offer_of(found).issuperset(needs_of(job.queue)) for found in others)
