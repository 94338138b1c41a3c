"""The list of members, where staff add people and form teams."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from aloka.access import UserRequest
from aloka.pages.clubs.forms import AddMemberForm, DrawTeamsForm
from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.common.refusals import marking_refusal
from aloka_tournaments.clubs import members, teams
from aloka_tournaments.models import Club
from aloka_tournaments.refusals import RefusedError

_ON_A_PAGE = 200


@login_required
@require_safe
def member_list(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk)
    context = club_context(request, club, "members")
    if context["is_staff"]:
        return _staff_page(request, club)
    if not context["is_inside"]:
        raise Http404
    joined = club.members.exclude(user=None)
    rows = joined.order_by("-is_staff", F("team").asc(nulls_last=True), Lower("user__username"))
    # Only these columns, so that nothing of the roster can reach the page.
    names = rows.values_list("is_staff", "team__name", "user__username")
    context["groups"] = [
        (heading, [row[2] for row in group])
        for heading, group in groupby(
            names, lambda row: _("Staff") if row[0] else row[1] or _("No team")
        )
    ]
    return render(request, "clubs/members.html", context)


@login_required
@require_POST
def add_member(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    form = AddMemberForm(request.POST)
    if form.is_valid():
        user, team, is_staff = (form.cleaned_data[field] for field in ("user", "team", "is_staff"))
        with marking_refusal(form):
            members.add_member(club, user.pk, team=team or None, is_staff=is_staff or None)
            messages.success(request, _("%(name)s is a member.") % {"name": user.username})
            return redirect("club-members", club.pk)
    return _staff_page(request, club, add_form=form)


@login_required
@require_POST
def save_teams(request: UserRequest, pk: int) -> HttpResponse:
    """Only the fields that were edited count, so two staff do not undo each other's work."""
    club, posted = find_club(request, pk, staff_only=True), request.POST
    wishes = [
        (member, posted[f"team-{member.pk}"])
        for member in club.members.all()
        if f"team-{member.pk}" in posted
        and posted[f"team-{member.pk}"] != posted.get(f"was-{member.pk}")
    ]
    try:
        teams.set_teams(club, wishes)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return _staff_page(request, club)
    messages.success(request, _("Saved."))
    return redirect("club-members", club.pk)


@login_required
@require_POST
def draw_teams(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    form = DrawTeamsForm(request.POST)
    if form.is_valid():
        with marking_refusal(form):
            count = teams.draw_teams(club, form.cleaned_data["size"])
            message = ngettext("%(count)d team was formed.", "%(count)d teams were formed.", count)
            messages.success(request, message % {"count": count})
            return redirect("club-members", club.pk)
    return _staff_page(request, club, draw_form=form)


def _staff_page(request: UserRequest, club: Club, **forms: Any) -> HttpResponse:
    people = members.in_order(club.members.select_related("user", "team"))
    page = Paginator(people, _ON_A_PAGE).get_page(request.GET.get("page"))
    saved = {member: member.team.name if member.team else "" for member in page}
    context = {
        "page": page,
        # After a refusal, each field holds what was typed.
        "rows": [
            (
                member,
                request.POST.get(f"team-{member.pk}", team),
                request.POST.get(f"was-{member.pk}", team),
            )
            for member, team in saved.items()
        ],
        "teams": club.teams.order_by("pk"),
        "alone": club.members.filter(team=None, is_staff=False).count(),
        "add_form": AddMemberForm(),
        "draw_form": DrawTeamsForm(),
        "most_members": members.MOST_MEMBERS,
        "most_in_team": teams.MOST_IN_TEAM,
        "team_length": teams.NAME_LENGTH,
    }
    context = club_context(request, club, "members") | context | forms
    return render(request, "clubs/members_for_staff.html", context)
