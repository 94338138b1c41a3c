"""What a tournament is waiting for, so that its page can say so."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from aloka_tournaments.events import starting
from aloka_tournaments.events.entrants import awaited_builds
from aloka_tournaments.events.revisions import raise_play_revision, raise_revision
from aloka_tournaments.jobs import faults, offers, workers
from aloka_tournaments.jobs.registry import needs_of
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.models import Match, Tournament


@dataclass(frozen=True)
class HoldUps:
    builds: tuple[str, ...] = ()
    """The versions that the start waits for."""
    stuck_builds: int = 0
    patience_ends: datetime | None = None
    """When the start stops waiting for the last of those."""
    stalled_matches: int = 0
    unserved_matches: int = 0
    missing_languages: tuple[tuple[str, ...], ...] = ()
    """For those matches: each set of languages, tools and libraries that no single worker has."""
    has_no_worker: bool = False
    is_database_full: bool = False

    def __bool__(self) -> bool:
        return any(vars(self).values())


_announced: dict[int, HoldUps] = {}


def find(tournament: Tournament, capacity: Capacity | None = None) -> HoldUps:
    if tournament.keeps_secrets and not tournament.shows_hidden:
        return HoldUps()
    if tournament.status == Tournament.Status.RUNNING:
        return _of_matches(tournament, capacity or workers.capacity())
    awaited = awaited_builds.awaited(tournament)
    names = tuple(
        map(str, awaited.select_related("bot").defer("log").order_by("build_round", "pk"))
    )
    if not names:
        return HoldUps()
    stuck = awaited.filter(awaited_builds.stuck(), stuck_since__isnull=False)
    found = stuck.aggregate(count=Count("pk"), since=Max("stuck_since"))
    return HoldUps(
        builds=names,
        stuck_builds=found["count"],
        patience_ends=found["since"] and found["since"] + awaited_builds.LONGEST_WAIT_WHEN_STUCK,
        has_no_worker=not (capacity or workers.capacity()).slots,
        is_database_full=faults.was_database_full(),
    )


def announce_changes(capacity: Capacity) -> None:
    """Time alone can change them, as when a worker falls silent. So the sweep looks."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    watched = (starting.past_deadline() | running).in_bulk()
    for pk in _announced.keys() - watched.keys():
        del _announced[pk]
    for pk, tournament in watched.items():
        with faults.contained(f"hold-ups of tournament {pk}", pk):
            tournament.shows_hidden = tournament.keeps_secrets
            if (found := find(tournament, capacity)) != _announced.get(pk):
                (raise_play_revision if tournament.started_at else raise_revision)(pk)
                _announced[pk] = found


def _of_matches(tournament: Tournament, capacity: Capacity) -> HoldUps:
    is_full = faults.was_database_full()
    if not capacity.slots:
        return HoldUps(has_no_worker=True, is_database_full=is_full)
    due = tournament.matches.filter(state__in=(Match.State.WAITING, Match.State.QUEUED))
    by_queue = due.exclude(queue__in=capacity.queues).values_list("queue").annotate(Count("pk"))
    unserved = dict(by_queue)
    offered = offers.offered_by_any() if unserved else set()
    needs = [needs_of(queue) for queue in unserved]
    missing = {tuple(name for name in need if name not in offered) or need for need in needs}
    return HoldUps(
        stalled_matches=tournament.matches.filter(state=Match.State.STALLED).count(),
        unserved_matches=sum(unserved.values()),
        missing_languages=tuple(sorted(missing)),
        is_database_full=is_full,
    )
