"""What each worker offers, and so where a job's message must go.

A job's queue names what it needs: languages, build tools and libraries. A worker listens to a queue
for each pair of its languages. Other needs have too many combinations for that, so a job that has
any goes to the queue of one *offer*, which all workers with the same offer share.
"""

import hashlib
import random
from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from aloka_sandbox.languages import LANGUAGES
from aloka_tournaments.jobs.presence import REPORT_SECONDS, Toolchains
from aloka_tournaments.jobs.registry import needs_of
from aloka_tournaments.models import Worker

_SILENCE = timedelta(seconds=4 * REPORT_SECONDS)


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - _SILENCE)


def is_database_worker_live() -> bool:
    """Only those take the jobs that are not portable."""
    return live_workers().filter(key=None).exists()


def offer_of(toolchains: Toolchains) -> frozenset[str]:
    """Every need that a worker with these can meet."""
    return frozenset(toolchains).union(
        *(found.get("tools", ()) for found in toolchains.values()),
        *(found.get("imports", {}).values() for found in toolchains.values()),
    )


def offered_by_any() -> set[str]:
    return set().union(*map(offer_of, live_workers().values_list("toolchains", flat=True)))


def own_queue(queue: str, toolchains: Toolchains) -> str:
    offer = hashlib.sha256(" ".join(sorted(offer_of(toolchains))).encode()).hexdigest()[:16]
    return f"{queue.partition('.')[0]}.offer-{offer}"


def is_direct(queue: str) -> bool:
    """Whether workers listen to it, and not to their offer's queue in its place."""
    needs = needs_of(queue)
    return len(needs) <= 2 and all(need in LANGUAGES for need in needs)


def addresses(queue: str) -> Counter[str]:
    """The broker's queues that may hold a job of this queue, each with its weight."""
    if is_direct(queue):
        return Counter([queue])
    needs = set(needs_of(queue))
    found: Counter[str] = Counter()
    for toolchains, slots in live_workers().values_list("toolchains", "slots"):
        if needs <= offer_of(toolchains):
            found[own_queue(queue, toolchains)] += slots
    return found


def choose_address(queue: str) -> str | None:
    """None if no worker can do the job. The sweep sends it when one comes."""
    weights = addresses(queue)
    return random.choices(list(weights), list(weights.values()))[0] if weights else None


def most_that_is_offered(language: str, tool: str, imports: Collection[str]) -> set[str]:
    """The tool and libraries that a new version's build waits for.

    It does not wait for one that no worker has: it is built without, or its log says what is there.
    """
    fits: list[set[str]] = [set()]
    for toolchains in live_workers().values_list("toolchains", flat=True):
        found = toolchains.get(language, {})
        libraries = {need for name, need in found.get("imports", {}).items() if name in imports}
        fits.append(libraries | ({tool} & set(found.get("tools", ()))))
    return max(fits, key=len)
