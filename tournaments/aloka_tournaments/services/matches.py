"""Making matches, and letting a few at a time into the queue."""

import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from aloka_engines.referee.pairs import choose_opening_plies
from aloka_tournaments.models import Match, Tournament, Version
from aloka_tournaments.services import jobs, queues
from aloka_tournaments.services.revisions import lock_tournament
from aloka_tournaments.services.workers import Capacity


def new_seed() -> int:
    return secrets.randbits(31)


def draft_match(
    first: Version, second: Version, ruleset: str, opening_plies: int | None = None, **rest: Any
) -> Match:
    """A match that waits its turn, not yet saved."""
    dialects = (first.dialect, second.dialect)
    rest.setdefault("seed", new_seed())
    return Match(
        first=first,
        second=second,
        ruleset=ruleset,
        queue=queues.for_game(first.language, second.language),
        opening_plies=choose_opening_plies(ruleset, dialects, opening_plies),
        **rest,
    )


def cancel(matches: QuerySet[Match]) -> None:
    unfinished = matches.filter(state__in=Match.UNFINISHED)
    unfinished.update(state=Match.State.CANCELLED, token="", due_at=None)


@transaction.atomic
def begin_slice(claim: jobs.Claim[Match]) -> bool:
    """False, with the claim given up, for a match that should not have been in the queue.

    A fault can queue one after its event was paused, and a refit as its bot is being deleted.
    """
    match = claim.job
    tournament = lock_tournament(match.tournament_id) if match.tournament_id else None
    versions = Version.objects.select_related("bot").defer("log")
    players = versions.in_bulk([match.first_id, match.second_id])
    match.first, match.second = players[match.first_id], players[match.second_id]
    if tournament and tournament.status == Tournament.Status.PAUSED:
        claim.settle(Match.State.WAITING)
    elif not tournament and any(player.bot.is_deleted for player in players.values()):
        claim.settle(Match.State.CANCELLED)
    return match.state == Match.State.RUNNING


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
    """Challenges share one window. The ladder gets the cores that are left."""
    casual = Match.objects.filter(tournament=None)
    _dispatch(casual.filter(kind=Match.Kind.CHALLENGE).order_by("pk"), window(capacity), capacity)
    if settings.ALOKA_LADDER:
        ladder = casual.filter(kind=Match.Kind.LADDER).order_by("slot", "pk")
        # Trial games need cores too, and an author is waiting for each.
        builds = Version.objects.filter(state__in=Version.IN_FLIGHT, queue__in=capacity.queues)
        _dispatch(ladder, capacity.slots - builds.count(), capacity, counting=Match.objects.all())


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
        for match in waiting.only("queue")[:room]:
            jobs.enqueue(match)
