"""Lets a few matches at a time into the queue, so that events share the cores."""

import secrets

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.ladder import backing_off
from aloka_tournaments.matches import challenge_turns, check_turns
from aloka_tournaments.models import Match, SeenGame, Slice, Tournament, Version


@transaction.atomic
def cancel(matches: QuerySet[Match]) -> None:
    unfinished = matches.filter(state__in=Match.UNFINISHED)
    unfinished.update(state=Match.State.CANCELLED, token="", due_at=None)
    # Also those of a challenge that the caller has just ended in another way.
    for model in (Slice, SeenGame):
        model.objects.exclude(match__state__in=Match.UNFINISHED).delete()


def window(capacity: Capacity) -> int:
    """How many matches one event may have queued or playing.

    Enough that no core waits for the next one, and so few that another event's turn comes soon.
    """
    return 2 * capacity.slots


def dispatch_tournament(tournament: Tournament, capacity: Capacity) -> None:
    """The tournament must be locked."""
    if tournament.status == Tournament.Status.RUNNING:
        _dispatch(tournament.matches.order_by("pk"), window(capacity), capacity)


def dispatch_others(capacity: Capacity) -> None:
    """Checks first, then challenges. The ladder gets the cores that are left."""
    check_turns.dispatch(window(capacity), capacity)
    taken = challenge_turns.dispatch(capacity)
    if settings.ALOKA_LADDER:
        ladder = Match.objects.filter(tournament=None, kind=Match.Kind.LADDER)
        # Trial games need cores too, and an author is waiting for each.
        builds = Version.objects.filter(state__in=Version.IN_FLIGHT, queue__in=capacity.queues)
        free = capacity.slots - taken - builds.count() - backing_off.cores_given_up()
        others = Match.objects.exclude(kind=Match.Kind.CHALLENGE)
        ladder = ladder.order_by("slot", "pk")
        _dispatch(ladder, free, capacity, counting=others)
        # A test can last for days, and a new version should not wait so long for its rating.
        if taken and challenge_turns.cores_left(capacity) > backing_off.cores_given_up():
            _dispatch(ladder.filter(challenge_turns.OF_A_NEWCOMER), 1, capacity)


def _dispatch(
    matches: QuerySet[Match],
    most: int,
    capacity: Capacity,
    counting: QuerySet[Match] | None = None,
) -> None:
    # A match in a language that nobody has must not keep the others waiting.
    in_flight = (matches if counting is None else counting).filter(
        state__in=Match.IN_FLIGHT, queue__in=capacity.queues
    )
    room = most - in_flight.count()
    if room > 0:
        waiting = matches.filter(state=Match.State.WAITING, queue__in=capacity.queues)
        if chosen := list(waiting.only("queue", "tournament")[:room]):
            _enqueue(chosen)


@transaction.atomic(savepoint=False)
def _enqueue(matches: list[Match]) -> None:
    """With one update. Those that somebody else is changing are passed over."""
    rows = Match.objects.filter(pk__in=[match.pk for match in matches])
    free = rows.filter(state=Match.State.WAITING).select_for_update(skip_locked=True, no_key=True)
    ticket = secrets.token_hex(16)
    queued = Match.objects.filter(pk__in=free.values("pk")).update(
        state=Match.State.QUEUED, token=ticket, due_at=queues.after(settings.ALOKA_LEASE_SECONDS)
    )
    for match in matches if queued == len(matches) else rows.filter(token=ticket).order_by("pk"):
        queues.send(match, ticket)
