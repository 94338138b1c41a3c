"""Makes, revokes and suspends keys. A key is shown once, and stored as its hash."""

import hashlib
import re
import secrets
from functools import cache

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from aloka_tournaments.jobs import leases, workers
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.keyed.protocol import SiteRefusalError, Status
from aloka_tournaments.models import Job, WorkerKey
from aloka_tournaments.models.rows import Select, blanks
from aloka_tournaments.models.worker_keys import KEY_NAME_LENGTH, MOST_CORES, USUAL_CORES

IN_USE = Q(revoked_at=None, suspended_at=None)

_NAME = re.compile(rf"\w[\w.-]{{0,{KEY_NAME_LENGTH - 1}}}")


def issue(name: str, cores: int | None = None) -> str:
    """A revoked key's name can be used again. Raises `ValueError` with the cause."""
    secret = f"aloka_worker_{secrets.token_urlsafe(32)}"
    fields = {"digest": digest_of(secret), "cores": _clean_cores(cores or USUAL_CORES)}
    key, is_new = WorkerKey.objects.get_or_create(name=_clean_name(name), defaults=fields)
    if not is_new:
        revoked = WorkerKey.objects.filter(pk=key.pk).exclude(revoked_at=None)
        if not revoked.update(**fields, revoked_at=None, suspended_at=None):
            raise ValueError(
                f"There is a key {key.name} already, and it cannot be shown again. Choose another "
                "name, or revoke that key first."
            )
        key.strikes.all().delete()
    return secret


def named(name: str) -> WorkerKey:
    """Raises `ValueError` if there is none."""
    if key := WorkerKey.objects.filter(name=_clean_name(name)).first():
        return key
    raise ValueError(f"There is no key {name.strip()}. `aloka worker-key --list` shows them all.")


def is_taken(name: str) -> bool:
    return WorkerKey.objects.filter(name=_clean_name(name), revoked_at=None).exists()


def set_cores(key: WorkerKey, cores: int) -> None:
    WorkerKey.objects.filter(pk=key.pk).update(cores=_clean_cores(cores))
    workers.dismiss(key.pk)  # They join again, as far as there is room.


def revoke(key: WorkerKey) -> int:
    """Gives the number of orders that it held, which are back in the queue."""
    WorkerKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=Now())
    return _take_back(key)


def suspend(key: WorkerKey) -> bool:
    is_news = WorkerKey.objects.filter(IN_USE, pk=key.pk).update(suspended_at=Now())
    _take_back(key)
    return bool(is_news)


@transaction.atomic
def resume(key: WorkerKey) -> None:
    """Raises `ValueError` if it is revoked."""
    if not WorkerKey.objects.filter(pk=key.pk, revoked_at=None).update(suspended_at=None):
        raise ValueError(f"The key {key.name} is revoked. Make a new one.")
    key.strikes.all().delete()


def authenticate(secret: str) -> WorkerKey:
    """Raises `SiteRefusalError`."""
    return check(_by_digest().first(digest=digest_of(secret)))


def check(key: WorkerKey | None) -> WorkerKey:
    if key is None:
        raise SiteRefusalError(
            Status.BAD_KEY,
            "The site does not know this ALOKA_WORKER_KEY. `aloka worker-key NAME` makes one.",
        )
    if key.revoked_at:
        raise SiteRefusalError(Status.BAD_KEY, f"The key {key.name} has been revoked.")
    if key.suspended_at:
        raise SiteRefusalError(
            Status.SUSPENDED,
            f"The key {key.name} is suspended, because its workers kept failing. Read the faults "
            f"on the site's status page, then run `aloka worker-key {key.name} --resume` there.",
        )
    return key


def digest_of(secret: str) -> str:
    """A key is random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@cache
def _by_digest() -> Select[WorkerKey]:
    return Select(WorkerKey.objects.filter(**blanks(WorkerKey, "digest")))


def _take_back(key: WorkerKey) -> int:
    count = 0
    for kind in KINDS:
        held = kind.model._default_manager.filter(state=Job.State.RUNNING, worker_key=key)
        count += sum(leases.Claim(job).hand_back() for job in held.exclude(token=""))
    key.orders.all().delete()
    workers.dismiss(key.pk)
    return count


def _clean_name(text: str) -> str:
    name = text.strip().lower()
    if not _NAME.fullmatch(name):
        raise ValueError(
            f"A key's name has 1 to {KEY_NAME_LENGTH} letters, digits, dots, dashes and "
            "underscores, as in lab-3."
        )
    return name


def _clean_cores(cores: int) -> int:
    if not 1 <= cores <= MOST_CORES:
        raise ValueError(f"A key may have 1 to {MOST_CORES} cores, not {cores}.")
    return cores
