"""How the site is doing. It reads counters and the work in hand, and no game but the starved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from aloka.operations import backend_checks
from aloka_tournaments.jobs import faults, offers, scheduler_pulse, workers
from aloka_tournaments.jobs.registry import KINDS
from aloka_tournaments.ladder.backing_off import starved_games_in
from aloka_tournaments.models import Analysis, Fault, Job, Match, Tournament, Worker

STARVED_MINUTES = 5
"""Longer than the ladder rests, so that the warning holds between two of its tries."""


@dataclass(frozen=True)
class Survey:
    workers: list[Worker]
    slots: int
    has_scheduler: bool
    is_sweep_failing: bool
    is_broker_up: bool
    free_bytes: int
    is_database_full: bool
    jobs: dict[str, Counter[str]]
    """For each kind of job, how many are in each unfinished state."""
    missing_languages: list[str]
    """Those of the work that no live worker can take. A match may need two, as in `c+java`."""
    tournaments: int
    """That are running."""
    matches_left: int
    """In those tournaments, including what is not yet drawn."""
    games: int
    faults_last_hour: int
    starved_games: int
    """In the last `STARVED_MINUTES`."""

    @property
    def stalled(self) -> int:
        return sum(states[Job.State.STALLED] for states in self.jobs.values())

    @property
    def is_disk_full(self) -> bool:
        return self.free_bytes < backend_checks.FULL_DISK_BYTES


def take_survey(
    seen: QuerySet[Tournament] | None = None, hidden: Iterable[Tournament] = ()
) -> Survey:
    """Only `seen` tournaments are counted, if it is given. The rest is the load on the machines.

    Even that leaves out `hidden` ones: a match that waits for Java tells who has reached the final.
    """
    ids = [tournament.pk for tournament in hidden]
    secret = Q(tournament__in=ids)
    secret_jobs = {Match: secret, Analysis: Q(game__tournament__in=ids, game__is_hidden=True)}
    capacity, live = workers.capacity(), list(offers.live_workers().order_by("name"))
    jobs: dict[str, Counter[str]] = {}
    unserved: set[str] = set()
    for kind in KINDS:
        jobs[kind.name] = Counter()
        in_hand = kind.in_hand().exclude(secret_jobs.get(kind.model, Q()))
        for state, queue, count in in_hand.values_list("state", "queue").annotate(Count("pk")):
            jobs[kind.name][state] += count
            if queue not in capacity.queues:
                unserved.add(queue)

    tournaments = Tournament.objects.all() if seen is None else seen
    running = tournaments.filter(status=Tournament.Status.RUNNING).aggregate(
        count=Count("pk"), left=Sum(F("matches_planned") - F("matches_played"), default=0)
    )
    an_hour_ago = timezone.now() - timedelta(hours=1)
    return Survey(
        workers=live,
        slots=capacity.slots,
        has_scheduler=scheduler_pulse.is_scheduler_live(),
        is_sweep_failing=faults.of_the_scheduler().exists(),
        is_broker_up=backend_checks.is_broker_up(),
        free_bytes=backend_checks.free_bytes(),
        is_database_full=faults.was_database_full(),
        jobs=jobs,
        missing_languages=sorted({queue.partition(".")[2] for queue in unserved} - {""}),
        tournaments=running["count"],
        matches_left=running["left"],
        games=scheduler_pulse.games_stored(),
        faults_last_hour=Fault.objects.filter(at__gt=an_hour_ago).exclude(secret).count(),
        starved_games=starved_games_in(timedelta(minutes=STARVED_MINUTES)).exclude(secret).count(),
    )
