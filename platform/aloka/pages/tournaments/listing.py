"""The list of tournaments."""

from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.common.game_terms import ruleset_choices
from aloka.pages.contests.links import ContestLink, contests_of
from aloka.pages.tournaments.entrants import entrant_counts
from aloka.pages.tournaments.format_names import format_text
from aloka_engines.rulesets.names import find_ruleset
from aloka_tournaments.models import Entry, Tournament

ON_A_PAGE = 24
Status = Tournament.Status
_GROUPS = (_("Under way"), _("Coming"), _("Past"))


class Listing(NamedTuple):
    tournament: Tournament
    format: str
    entrants: int
    winner: str
    contest: ContestLink | None


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    group = Case(
        When(status__in=(Status.RUNNING, Status.PAUSED), then=0),
        When(status=Status.OPEN, then=1),
        default=2,
    )
    listed = access.tournaments(request.user).select_related("club")
    listed = listed.annotate(group=group).order_by("group", "-pk")
    ruleset = find_ruleset(request.GET.get("ruleset", ""))
    if ruleset:
        listed = listed.filter(ruleset=ruleset)
    page = Paginator(listed, ON_A_PAGE).get_page(request.GET.get("page"))

    entered = Entry.objects.filter(status=Entry.Status.ENTERED)
    finished = [each for each in page if each.status == Status.FINISHED]
    first = entered.filter(tournament__in=finished, standing__rank=1)
    winners = dict(first.values_list("tournament", "bot_name"))
    counts, contests = entrant_counts(list(page)), contests_of(page)

    def listing(each: Tournament) -> Listing:
        title = str(format_text(each.format).title)
        return Listing(
            each, title, counts[each.pk], winners.get(each.pk, ""), contests.get(each.pk)
        )

    groups = [
        (_GROUPS[number], [listing(each) for each in members])
        for number, members in groupby(page, lambda each: each.group)
    ]
    context = {"groups": groups, "page": page, "ruleset": ruleset, "rulesets": ruleset_choices()}
    return render(request, "tournaments/list.html", context)
