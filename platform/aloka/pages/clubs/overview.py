"""A club's own page."""

from typing import Any

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.clubs.assignments.listing import assignment_lines
from aloka.pages.clubs.frame import club_context, find_club, login_if_unseen
from aloka.pages.clubs.ratings import ratings_context
from aloka.pages.clubs.staff_steps import staff_context
from aloka_tournaments.models import Club, Member, Tournament

_RATING_LINES = 10
_EVENTS = 50


@require_safe
@login_if_unseen
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk)
    context = club_context(request, club, "overview")
    context |= ratings_context(request, club, _RATING_LINES)
    over = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    events = access.tournaments(request.user).filter(club=club)
    is_over = Case(When(status__in=over, then=1), default=0)
    context["events"] = events.order_by(is_over, "-pk")[:_EVENTS]
    context["staff"] = (
        club.members.filter(is_staff=True).exclude(user=None).select_related("user").order_by("pk")
    )
    if context["is_inside"]:
        context["lines"] = assignment_lines(request, context)
    if context["me"]:
        context |= _own_part(request, club, context["me"])
    if context["is_staff"]:
        context |= staff_context(club)
    return render(request, "clubs/overview.html", context)


def _own_part(request: HttpRequest, club: Club, me: Member) -> dict[str, Any]:
    bots = access.own_bots(request.user).filter(club=club)
    mates = me.team.members.exclude(pk=me.pk).select_related("user") if me.team else []
    return {
        "team_bots": bots.select_related("active_version__rating").order_by("name"),
        "teammates": [mate.user.get_username() for mate in mates if mate.user],
        "awaited_teammates": sum(mate.user is None for mate in mates),
    }
