"""Editing a member, matching one to the roster, removing one, and leaving."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aloka import access
from aloka.access import UserRequest
from aloka.pages.clubs.forms import MatchForm, MemberForm
from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka_tournaments.clubs import handing_over, joining, leaving, members
from aloka_tournaments.models import Member


@login_required
def edit_member(request: UserRequest, pk: int, member_id: int) -> HttpResponse:
    member = _find(request, pk, member_id)
    if request.method != "POST":
        return _page(request, member)
    form = MemberForm(request.POST)
    if form.is_valid():
        with marking_refusal(form):
            members.edit_member(member, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-members", pk)
    return _page(request, member, form=form)


@login_required
@require_POST
def match_member(request: UserRequest, pk: int, member_id: int) -> HttpResponse:
    member = _find(request, pk, member_id)
    form = MatchForm(_matchable(member), request.POST)
    if form.is_valid():
        other = form.cleaned_data["other"]
        with marking_refusal(form):
            joining.match_to_roster(*((member, other) if member.user else (other, member)))
            messages.success(request, _("The two are now one member."))
            return redirect("club-members", pk)
    return _page(request, member, match_form=form)


@login_required
def remove_member(request: UserRequest, pk: int, member_id: int) -> HttpResponse:
    member = _find(request, pk, member_id)
    if member.user_id == request.user.pk:
        return redirect("club-leave", pk)
    if request.method == "POST":
        with telling_refusal(request):
            leaving.remove_member(member)
            messages.success(request, _("%(name)s is no longer a member.") % {"name": member})
        return redirect("club-members", pk)
    return _ask(request, member, "clubs/remove.html")


@login_required
def leave(request: UserRequest, pk: int) -> HttpResponse:
    me = access.membership(request.user, pk)
    if me is None:
        raise Http404
    if request.method == "POST":
        with telling_refusal(request):
            leaving.leave(me)
            messages.success(request, _("You have left the club."))
            return redirect("clubs")
        return redirect("club", pk)
    return _ask(request, me, "clubs/leave.html")


def _find(request: UserRequest, pk: int, member_id: int) -> Member:
    return get_object_or_404(find_club(request, pk, staff_only=True).members, pk=member_id)


def _matchable(member: Member) -> QuerySet[Member]:
    """For an account, the roster's free rows. For a free row, the accounts that have none."""
    people = member.club.members.select_related("user")
    if member.user is None:
        accounts = people.filter(name="", email="", student_id="").exclude(user=None)
        return accounts.order_by("is_staff", "user__username")
    return (
        people.none() if members.is_on_roster(member) else people.filter(user=None).order_by("name")
    )


def _page(request: UserRequest, member: Member, **forms: Any) -> HttpResponse:
    saved = {field: getattr(member, field) for field in MemberForm.base_fields}
    others = _matchable(member)
    context = {
        "member": member,
        "form": MemberForm(initial=saved),
        "match_form": MatchForm(others) if others.exists() else None,
        "teams": member.club.teams.order_by("pk"),
    }
    context = club_context(request, member.club, "members") | context | forms
    return render(request, "clubs/member.html", context)


def _ask(request: UserRequest, member: Member, template: str) -> HttpResponse:
    context = club_context(request, member.club, "members") | {
        "member": member,
        "legacy": handing_over.legacy_of(member),
        "is_last_of_staff": members.is_last_of_staff(member),
    }
    return render(request, template, context)
