"""Which workers are alive, and what they can do together."""

from collections import Counter
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models.functions import Now

from aloka_tournaments.jobs import offers, queues
from aloka_tournaments.jobs.offers import live_workers, offer_of
from aloka_tournaments.jobs.presence import Presence, Toolchains
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.ladder.scales import live_scales, record_change
from aloka_tournaments.models import Job, Run, Version, Worker
from aloka_tournaments.models.rows import Change, blanks


class Capacity(NamedTuple):
    slots: int
    """Games that can be played at once."""
    queues: frozenset[str]
    """Those that some worker serves."""
    runs: frozenset[str] = frozenset()
    """Each `Version.needs` that some worker meets."""


def report(presence: Presence) -> None:
    if not mark_alive(presence.name):
        add(presence)
        # These had no message while only the scheduler could do them.
        for kind in (kind for kind in KINDS if not kind.is_portable):
            for job in kind.model._default_manager.filter(state=Job.State.QUEUED):
                queues.send(job, job.token)
        after_joining(retries=True)


def mark_alive(name: str, key_id: int | None = None) -> bool:
    """False if the worker must join first."""
    return bool(_being_seen(key_id is None).run(name=name, key=key_id))


@cache
def _being_seen(has_no_key: bool) -> Change:
    key: Any = None if has_no_key else blanks(Worker, "key")["key"]
    return Change(live_workers().filter(**blanks(Worker, "name"), key=key), seen_at=Now())


def add(presence: Presence, key_id: int | None = None) -> None:
    details = {name: value for name, value in vars(presence).items() if name != "name"}
    details |= {"key_id": key_id, "seen_at": Now()}
    Worker.objects.update_or_create(name=presence.name, defaults=details)


def after_joining(*, retries: bool) -> None:
    """A worker that joins may fix what had stalled, or bring the ladder a language."""
    if retries:
        retry_stalled_work()
    _wake_ladders()


def leave(presence: Presence) -> None:
    if Worker.objects.filter(name=presence.name).delete()[0]:
        _wake_ladders()


def dismiss(key_id: int) -> None:
    if Worker.objects.filter(key=key_id).delete()[0]:
        _wake_ladders()


def queues_by_process(presence: Presence, *, is_keyed: bool = False) -> dict[str, list[str]]:
    """A worker's processes: for each kind of job, one or one for each core."""
    taken = [kind for kind in KINDS if kind.is_portable or not is_keyed]
    processes = {}
    for host in (kind for kind in KINDS if not kind.guest_of):
        kinds = [kind for kind in taken if kind is host or kind.guest_of == host.queue]
        served = {queue for kind in kinds for queue in kind.queues_served(presence.toolchains)}
        served = set(filter(offers.is_direct, served))
        served |= {offers.own_queue(kind.queue, presence.toolchains) for kind in kinds if kind.bots}
        numbered = [f"{host.queue}-{slot + 1}" for slot in range(presence.slots)]
        for name in numbered if host.on_every_core else [host.queue]:
            processes[name] = sorted(served)
    return processes


def retry_stalled_work() -> int:
    return sum(queues.retry(kind.in_hand()) for kind in KINDS)


def capacity() -> Capacity:
    slots: Counter[str] = Counter()
    cores: dict[str, int] = {}
    offered = set()
    for worker in live_workers():
        slots[worker.machine] += worker.slots
        cores[worker.machine] = max(worker.cores, cores.get(worker.machine, 0))
        offered.add((frozenset(worker.toolchains), offer_of(worker.toolchains)))
    drafts = Run.objects.filter(state__in=Run.UNFINISHED)
    special, others = (
        rows.filter(extra_needs__gt="").values_list("language", "extra_needs")
        for rows in (Version.objects, drafts)
    )
    wanted = ["+".join(row) for row in special.union(others)]
    runs = [
        languages | {needs for needs in wanted if offer.issuperset(needs.split("+"))}
        for languages, offer in offered
    ]
    return Capacity(
        sum(min(slots[machine], cores[machine]) for machine in slots),
        frozenset().union(*map(_queues_served, runs)),
        frozenset().union(*runs),
    )


def toolchains() -> Toolchains:
    """Each language that a live worker has, with the libraries that any of them has."""
    found: Toolchains = {}
    for offered in live_workers().order_by("started_at").values_list("toolchains", flat=True):
        for name, toolchain in offered.items():
            libraries = found.get(name, {}).get("libraries", {}) | toolchain.get("libraries", {})
            found[name] = toolchain | {"libraries": libraries}
    return found


@lru_cache
def _queues_served(bots: frozenset[str]) -> frozenset[str]:
    return frozenset(queue for kind in KINDS for queue in kind.queues_served(bots))


def _wake_ladders() -> None:
    for scale in live_scales():
        record_change(scale)
