"""The endless tournament of each scale. Every refit plans its next few pairs anew."""

from collections.abc import Iterable
from typing import cast

from django.conf import settings
from django.db.models import Q, QuerySet

from aloka_tournaments.bots.levels import measured_strength
from aloka_tournaments.jobs import workers
from aloka_tournaments.ladder.scales import bots_on
from aloka_tournaments.ladder.time_controls import ladder_openings, ladder_time
from aloka_tournaments.matches import drafts
from aloka_tournaments.models import Bot, Match, Version
from aloka_tournaments.models.scale_names import split_scale
from aloka_tournaments.orders.fitting import LadderRequest

_PAIRS_AHEAD_FOR_EACH_CORE = 4


def request(scale: str) -> LadderRequest:
    """Who is on the ladder, and how many pairs it wants. Nobody is, if it is turned off."""
    capacity = workers.capacity()
    runnable = Q(pk__in=[])
    for language, _, extra in (needs.partition("+") for needs in capacity.runs):
        runnable |= Q(language=language, extra_needs=extra)
    ruleset, club_id = split_scale(scale)
    house = Bot.objects.filter(ruleset=ruleset, is_house=True)
    bots = (bots_on(scale) | house).filter(is_retired=False, club__archived_at=None)
    active = Version.objects.filter(runnable, active_for__in=bots)
    rows = active.values_list("pk", "ladder_games", "bot__name", "bot__is_house")
    # A guest has no budget to run out of, so it rests while faults hold up one of its matches.
    stalled = _matches(scale).filter(state=Match.State.STALLED)
    held_up = set(stalled.values_list("second", flat=True))
    games, guests, hosts = {}, {}, set()
    for pk, played, name, is_house in rows if settings.ALOKA_LADDER else ():
        if (strength := measured_strength(name, ruleset)) is None:
            # In a club, house bots are only opponents: as if their budget were spent.
            games[pk] = settings.ALOKA_LADDER_BUDGET if club_id and is_house else played
        elif pk not in held_up:
            guests[pk] = strength
        if not is_house:
            hosts.add(pk)
    # Stalled matches count too, or a version that only meets faults would be chosen for ever.
    pending = _matches(scale).filter(state__in=Match.BEGUN).values_list("first", "second")
    return LadderRequest(
        games=games,
        pending=list(cast(Iterable[tuple[int, int]], pending)),
        count=_PAIRS_AHEAD_FOR_EACH_CORE * capacity.slots,
        budget=settings.ALOKA_LADDER_BUDGET,
        guests=guests,
        hosts=frozenset(hosts),
    )


def draft_matches(scale: str, pairings: list[tuple[int, int]]) -> list[Match]:
    versions = Version.objects.defer("log").in_bulk({pk for pairing in pairings for pk in pairing})
    return [_draft(scale, versions[first], versions[second]) for first, second in pairings]


def replace_waiting(scale: str, planned: list[Match]) -> None:
    waiting = _matches(scale).filter(state=Match.State.WAITING)
    locked = waiting.select_for_update(skip_locked=True).values_list("pk", flat=True)
    Match.objects.filter(pk__in=list(locked)).delete()
    Match.objects.bulk_create(planned)


def _matches(scale: str) -> QuerySet[Match]:
    ruleset, club_id = split_scale(scale)
    ladders = Match.objects.filter(tournament=None, kind=Match.Kind.LADDER)
    return ladders.filter(ruleset=ruleset, private_club=club_id)


def _draft(scale: str, first: Version, second: Version) -> Match:
    ruleset, club_id = split_scale(scale)
    return drafts.draft_match(
        first,
        second,
        ruleset,
        private_club_id=club_id,
        openings=ladder_openings(ruleset),
        kind=Match.Kind.LADDER,
        time_control=ladder_time(ruleset),
        pairs=1,
        # The lowest slot goes first among all ladders: that of the version with the fewest games.
        slot=min(first.ladder_games, second.ladder_games),
    )
