"""The endless tournament of each ruleset. Every refit plans its next few pairs anew."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.db.models import QuerySet

from aloka_tournaments.models import Match, Version
from aloka_tournaments.services import matches, workers

if TYPE_CHECKING:
    from aloka_tournaments.ratings.fit import Estimate

_PAIRS_AHEAD_FOR_EACH_CORE = 4


def choose(
    ruleset: str, estimates: "dict[int, Estimate]", encounters: Iterable[tuple[int, int, int, int]]
) -> list[Match]:
    """Drafts of the matches that would teach most. None when the ladder rests or is off."""
    from aloka_tournaments.ratings.ladder import Rung, choose_pairings

    if not settings.ALOKA_LADDER:
        return []
    active = Version.objects.filter(
        active_for__ruleset=ruleset,
        active_for__is_retired=False,
        language__in=list(workers.toolchains()),
    )
    versions = {version.pk: version for version in active.defer("log")}
    rungs = [
        Rung(pk, estimates[pk].elo, estimates[pk].margin, version.ladder_games)
        if pk in estimates
        else Rung(pk, games=version.ladder_games)
        for pk, version in versions.items()
    ]
    # Stalled matches count too, or a version that only meets faults would be chosen for ever.
    begun = _matches(ruleset).filter(state__in=(*Match.IN_FLIGHT, Match.State.STALLED))
    pending = begun.values_list("first", "second")
    pairings = choose_pairings(
        rungs,
        _PAIRS_AHEAD_FOR_EACH_CORE * workers.capacity().slots,
        encounters=encounters,
        pending=cast(Iterable[tuple[int, int]], pending),
        budget=settings.ALOKA_LADDER_BUDGET,
    )
    return [_draft(ruleset, versions[first], versions[second]) for first, second in pairings]


def replace_waiting(ruleset: str, drafts: list[Match]) -> None:
    waiting = _matches(ruleset).filter(state=Match.State.WAITING)
    locked = waiting.select_for_update(skip_locked=True).values_list("pk", flat=True)
    Match.objects.filter(pk__in=list(locked)).delete()
    Match.objects.bulk_create(drafts)


def _matches(ruleset: str) -> QuerySet[Match]:
    return Match.objects.filter(tournament=None, kind=Match.Kind.LADDER, ruleset=ruleset)


def _draft(ruleset: str, first: Version, second: Version) -> Match:
    return matches.draft_match(
        first,
        second,
        ruleset,
        kind=Match.Kind.LADDER,
        time_control=settings.ALOKA_LADDER_TIME,
        pairs=1,
        # The lowest slot goes first among all ladders: that of the version with the fewest games.
        slot=min(first.ladder_games, second.ladder_games),
    )
