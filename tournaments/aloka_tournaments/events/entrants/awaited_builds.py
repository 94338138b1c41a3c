"""The uploads that came in time for a tournament, and that its start still waits for."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan
from django.utils import timezone

from aloka_tournaments.events.revisions import raise_revisions
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.leases import MAX_ATTEMPTS
from aloka_tournaments.models import Entry, Tournament, Version

LONGEST_WAIT_WHEN_STUCK = timedelta(minutes=10)


def unbuilt(tournament: Tournament) -> QuerySet[Version]:
    """Versions that would play if their build passed."""
    entries = tournament.entries.filter(status__in=Entry.IN_THE_RUNNING)
    could_play = Q(pk__in=entries.values("version"))
    if tournament.frozen_at is None:
        closed = tournament.deadline or timezone.now()
        following = entries.filter(follows_bot=True)
        held = following.filter(held_at__gt=OuterRef("created_at"))
        active_from = Coalesce(
            "bot__active_version__promoted_at", "bot__active_version__created_at"
        )
        is_replaced = Q(
            LessThan(active_from, closed), bot__active_version__number__gt=OuterRef("number")
        )
        free = following.filter(bot=OuterRef("bot"), held_at=None)
        could_play |= Q(created_at__lt=closed, is_candidate=False) & (
            Q(bot__in=held.values("bot")) | Exists(free) & ~Exists(free.filter(is_replaced))
        )
    return Version.objects.filter(could_play, state__in=Version.UNFINISHED)


def stuck() -> Q:
    """Of a build that faults have stopped, or that no worker can take."""
    # One that is being tried again has had its faults too.
    faulty = Q(state=Version.State.STALLED) | Q(attempts__gte=MAX_ATTEMPTS)
    return faulty | ~Q(queue__in=workers.capacity().queues)


def time_the_stuck(tournament: Tournament) -> None:
    """The ten minutes count from here, so a worker that restarts late in a long wait costs none."""
    builds, is_stuck = unbuilt(tournament), stuck()
    for changed, since in (
        (builds.filter(is_stuck, stuck_since=None), timezone.now()),
        (builds.exclude(is_stuck).exclude(stuck_since=None), None),
    ):
        if ids := list(changed.values_list("pk", flat=True)):
            Version.objects.filter(pk__in=ids).update(stuck_since=since)


def worth_waiting_for(tournament: Tournament) -> QuerySet[Version]:
    is_given_up = stuck() & Q(stuck_since__lte=timezone.now() - LONGEST_WAIT_WHEN_STUCK)
    return unbuilt(tournament).exclude(is_given_up)


def awaited(tournament: Tournament) -> QuerySet[Version]:
    """What the tournament waits for now. Nothing, until its entries have closed."""
    is_unfrozen = tournament.status == Tournament.Status.OPEN and tournament.frozen_at is None
    if is_unfrozen and tournament.is_past_deadline:
        return worth_waiting_for(tournament)
    return Version.objects.none()


def begin_upload(owner_id: int | None, ruleset: str) -> None:
    """Begin a change of the owner's open events, so that no deadline passes the upload unseen."""
    events = Tournament.objects.filter(
        entries__bot__owner=owner_id, ruleset=ruleset, status=Tournament.Status.OPEN
    )
    raise_revisions(events.values_list("pk", flat=True))


def has_frozen_since(owner_id: int | None, moment: datetime) -> bool:
    """If so, an upload of that moment was stored too late for it, and must not seem in time."""
    return Entry.objects.filter(bot__owner=owner_id, tournament__frozen_at__gte=moment).exists()
