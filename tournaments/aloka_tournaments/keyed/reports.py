"""What keyed workers say of themselves, held to what their key allows."""

import re
from dataclasses import asdict, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Now
from redis import ConnectionPool

from aloka_sandbox.building.toolbox import Installed
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_tournaments.jobs import offers, workers
from aloka_tournaments.jobs.presence import Presence, Toolchains
from aloka_tournaments.jobs.queues import after
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.keyed.protocol import SiteRefusalError, Status, Terms, decode, encode
from aloka_tournaments.models import Worker, WorkerKey
from aloka_tournaments.models.worker_keys import MOST_CORES

_NAME_CHARS = 72
_TEXT_CHARS = 200
_MOST_LIBRARIES = 500
_SECONDS_BETWEEN_RETRIES = 60


def welcome(key: WorkerKey, presence: Presence) -> Terms:
    """All three raise `ValueError` for a report that makes no sense."""
    presence = _clean(key, presence)
    tasks = [kind.task for kind in KINDS if kind.is_portable]
    database = (
        ConnectionPool.from_url(settings.REDIS_URL).connection_kwargs.get("db", 0)
        if settings.REDIS_URL
        else None
    )
    processes = workers.queues_by_process(presence, is_keyed=True)
    return Terms(key.name, presence.slots, processes, tasks, database)


def report(key: WorkerKey, presence: Presence) -> None:
    if workers.mark_alive(name_under(key, presence.name), key.pk):
        return
    presence = _clean(key, presence)
    with transaction.atomic():
        WorkerKey.objects.select_for_update(no_key=True).get(pk=key.pk)
        own, live = Worker.objects.filter(key=key), offers.live_workers().filter(key=key)
        own.exclude(pk__in=live).delete()
        others = live.exclude(name=presence.name).aggregate(slots=Sum("slots", default=0))["slots"]
        if others + presence.slots > key.cores:
            raise SiteRefusalError(
                Status.TOO_MANY,
                f"The key {key.name} allows {key.cores} games at once, and its other workers play "
                f"{others}. Raise that on the site: `aloka worker-key {key.name} --cores N`.",
            )
        workers.add(presence, key.pk)
    # Or a worker that came and went all the time would have a job that always fails tried for ever.
    rested = WorkerKey.objects.exclude(joined_at__gt=after(-_SECONDS_BETWEEN_RETRIES))
    workers.after_joining(retries=bool(rested.filter(pk=key.pk).update(joined_at=Now())))


def leave(key: WorkerKey, presence: Presence) -> None:
    workers.leave(replace(presence, name=name_under(key, presence.name)))


def name_under(key: WorkerKey, name: str) -> str:
    """So that no key can speak for another's worker."""
    return f"{key.name}/{_text(name, _NAME_CHARS)}"


def _clean(key: WorkerKey, presence: Presence) -> Presence:
    if not 1 <= presence.slots <= presence.cores:
        raise ValueError("A worker plays at least one game, and at most one on each core.")
    return Presence(
        min(presence.cores, MOST_CORES),
        min(presence.slots, key.cores),
        _text(presence.sandbox, 30),
        _clean_toolchains(presence.toolchains),
        name_under(key, presence.name),
        _text(presence.machine, 64),
    )


def _clean_toolchains(offered: Toolchains) -> Toolchains:
    """Authors read them, and queues are named after them."""
    cleaned = {}
    for name, found in decode(dict[str, Installed], encode(offered)).items():
        need = re.compile(rf"{re.escape(name)}:[\w.-]{{1,64}}", re.ASCII)
        if not (
            name in LANGUAGES
            and set(found.tools) <= BUILD_TOOLS.keys()
            and max(len(found.libraries), len(found.imports)) <= _MOST_LIBRARIES
            and all(map(need.fullmatch, found.imports.values()))
        ):
            raise ValueError(f"The site knows no such toolchain as this one for {name[:30]!r}.")
        texts = [found.version, found.flags, *found.libraries, *found.libraries.values()]
        for text in (*texts, *found.imports):
            _text(text, _TEXT_CHARS)
        cleaned[name] = asdict(replace(found, title=LANGUAGES[name].title))
    if not cleaned:
        raise ValueError("A worker needs at least one language.")
    return cleaned


def _text(text: str, longest: int) -> str:
    if len(text) > longest or not text.isprintable():
        raise ValueError(f"{text[:30]!r} must be at most {longest} printable characters.")
    return text
