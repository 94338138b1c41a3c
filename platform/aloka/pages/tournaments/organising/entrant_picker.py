"""The list from which an organiser picks entrants."""

from typing import Any, NamedTuple

from django.db.models import F, Q
from django.http import QueryDict

from aloka.pages.common.numbers import small_number
from aloka_tournaments.bots import levels
from aloka_tournaments.models import Tournament, Version


class Candidate(NamedTuple):
    id: int
    name: str
    number: int
    owner: str | None
    elo: float | None
    measured_elo: int | None


def picker_context(
    ruleset: str, sent: QueryDict, tournament: Tournament | None = None
) -> dict[str, Any]:
    """The simple house bots, the rest from the strongest, and the levels. Ticks in `sent` stay."""
    ticked = {small_number(each) for each in sent.getlist("entrants")}
    offered = Version.objects.filter(
        status=Version.Status.READY, is_candidate=False, bot__ruleset=ruleset, bot__is_deleted=False
    )
    if "older" not in sent:
        offered = offered.filter(Q(active_for__is_retired=False) | Q(pk__in=ticked))
    if lacks_compiler := levels.lacks_compiler():
        offered = offered.exclude(bot__name__in=levels.BOT_NAMES)
    if tournament:
        following = tournament.entries.filter(follows_bot=True).values("bot")
        offered = offered.exclude(entries__tournament=tournament).exclude(bot__in=following)
    rows = offered.order_by(
        "-bot__is_house", F("rating__elo").desc(nulls_last=True), "bot__name", "-number"
    ).values_list("pk", "bot__name", "number", "bot__owner__username", "rating__elo")
    candidates = [Candidate(*row, levels.measured_strength(row[1], ruleset)) for row in rows]
    steps = {name: step for step, name in enumerate(levels.BOT_NAMES, 1)}
    return {
        "candidates": sorted(candidates, key=lambda each: steps.get(each.name, 0)),
        "missing_compiler": levels.missing_compiler() if lacks_compiler else "",
        "ticked": ticked,
        "shows_older": "older" in sent,
        "challenger": small_number(sent.get("challenger")),
        "offers_challenger": tournament is None,
    }
