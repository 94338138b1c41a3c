"""The list from which an organiser picks entrants."""

from typing import Any, NamedTuple

from django.db.models import F, Q
from django.http import HttpRequest

from aloka import access
from aloka.pages.common.numbers import small_number
from aloka_tournaments.bots import levels
from aloka_tournaments.models import Club, Tournament, Version


class Candidate(NamedTuple):
    id: int
    name: str
    number: int
    owner: str | None
    elo: float | None
    measured_elo: int | None


def picker_context(
    request: HttpRequest, ruleset: str, club: Club | None, tournament: Tournament | None = None
) -> dict[str, Any]:
    """The simple house bots, the rest from the strongest, and the levels.

    A club's own bots come first. Ticks that were sent stay.
    """
    sent = request.POST
    ticked = {small_number(each) for each in sent.getlist("entrants")}
    may_play = ~Q(bot__club__is_private=True) | Q(bot__club=club)
    offered = access.versions(request.user).filter(
        may_play,
        status=Version.Status.READY,
        is_candidate=False,
        bot__ruleset=ruleset,
        bot__is_deleted=False,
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
    own = set(offered.filter(bot__club=club).values_list("pk", flat=True)) if club else set()
    steps = {name: step for step, name in enumerate(levels.BOT_NAMES, 1)}
    return {
        "candidates": sorted(
            candidates, key=lambda each: (each.id not in own, steps.get(each.name, 0))
        ),
        "missing_compiler": levels.missing_compiler() if lacks_compiler else "",
        "guests": {each.id for each in candidates} - own if club else set(),
        "ticked": ticked,
        "shows_older": "older" in sent,
        "challenger": small_number(sent.get("challenger")),
        "offers_challenger": tournament is None,
    }
