"""A private club's own scale, or the public scale narrowed to a public club's bots."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.clubs.frame import club_context, find_club, login_if_unseen
from aloka.pages.ratings import ranking
from aloka_engines.rulesets.names import find_ruleset
from aloka_tournaments.models import Club
from aloka_tournaments.models.clubs import private_id
from aloka_tournaments.models.scale_names import scale_name
from aloka_tournaments.ratings.scale import PROVISIONAL_MARGIN

_PAGE_SIZE = 50


@require_safe
@login_if_unseen
def ratings(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk)
    context = club_context(request, club, "ratings") | ratings_context(request, club, _PAGE_SIZE)
    return render(request, "clubs/ratings.html", context)


def ratings_context(request: HttpRequest, club: Club, lines: int) -> dict[str, Any]:
    """Of the ruleset that the address names, or else of the one that most of its bots play."""
    playing = club.bots.filter(active_version__isnull=False, is_retired=False, is_deleted=False)
    counted = playing.values("ruleset").annotate(bots=Count("pk")).order_by("-bots", "ruleset")
    rulesets = [row["ruleset"] for row in counted]
    if not rulesets:
        return {}
    asked = find_ruleset(request.GET.get("ruleset", ""))
    ruleset = asked if asked and asked in rulesets else rulesets[0]
    places = ranking.rank_bots(scale_name(ruleset, private_id(club)), club_id=club.pk)
    all_lines = ranking.lines_of(ranking.search(places, ""))
    page = Paginator(all_lines, lines).get_page(request.GET.get("page"))
    own = access.own_bots(request.user).filter(club=club)
    return {
        "rulesets": rulesets,
        "ruleset": ruleset,
        "page": page,
        "ranked": ranking.table_of(page, settled=True),
        "unsettled": ranking.table_of(page, settled=False),
        "settled_margin": round(PROVISIONAL_MARGIN),
        "team_bot_ids": set(own.values_list("pk", flat=True)),
    }
