"""Which workers are alive, and what they can do together."""

import socket
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.db.models.functions import Now

from aloka_tournaments.jobs import leases, queues
from aloka_tournaments.jobs.offers import Toolchains, live_workers, offer_of
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.ladder.scales import live_scales, record_change
from aloka_tournaments.models import Run, Version, Worker


def _machine() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return socket.gethostname()[:64]


@dataclass(frozen=True)
class Presence:
    cores: int
    slots: int
    sandbox: str
    toolchains: Toolchains
    name: str = field(default_factory=leases.process_name)
    machine: str = field(default_factory=_machine)

    def describe(self) -> str:
        languages = ", ".join(self.toolchains)
        return f"Games at once: {self.slots}. Sandbox: {self.sandbox}. Languages: {languages}."


class Capacity(NamedTuple):
    slots: int
    """Games that can be played at once."""
    queues: frozenset[str]
    """Those that some worker serves."""
    runs: frozenset[str] = frozenset()
    """Each `Version.needs` that some worker meets."""


def report(presence: Presence) -> None:
    if live_workers().filter(name=presence.name).update(seen_at=Now()):
        return
    details = {name: value for name, value in vars(presence).items() if name != "name"}
    Worker.objects.update_or_create(name=presence.name, defaults={**details, "seen_at": Now()})
    # A worker that joins may fix what had stalled, or bring the ladder a language.
    retry_stalled_work()
    _wake_ladders()


def leave(presence: Presence) -> None:
    Worker.objects.filter(name=presence.name).delete()
    _wake_ladders()


def retry_stalled_work() -> int:
    return sum(queues.retry(kind.in_hand()) for kind in KINDS)


def capacity() -> Capacity:
    slots: Counter[str] = Counter()
    cores: dict[str, int] = {}
    offers = set()
    for worker in live_workers():
        slots[worker.machine] += worker.slots
        cores[worker.machine] = max(worker.cores, cores.get(worker.machine, 0))
        offers.add((frozenset(worker.toolchains), offer_of(worker.toolchains)))
    drafts = Run.objects.filter(state__in=Run.UNFINISHED)
    special, others = (
        rows.filter(extra_needs__gt="").values_list("language", "extra_needs")
        for rows in (Version.objects, drafts)
    )
    wanted = ["+".join(row) for row in special.union(others)]
    runs = [
        languages | {needs for needs in wanted if offer.issuperset(needs.split("+"))}
        for languages, offer in offers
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
