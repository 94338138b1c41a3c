"""A club's words and join link, and what is done with a club that is finished."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aloka import access
from aloka.access import UserRequest
from aloka.pages.clubs.forms import ClubForm, CopyForm, EraseForm
from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.common.site_address import site_address
from aloka_tournaments.clubs import archiving, erasing, life_cycle
from aloka_tournaments.models import Club

# A proxy would give up on a longer request.
ERASING_SECONDS = 15


@login_required
def club_settings(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    if request.method != "POST":
        return _page(request, club)
    form = ClubForm(request.POST)
    if form.is_valid():
        with marking_refusal(form):
            life_cycle.edit_club(club, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-settings", pk)
    return _page(request, club, form=form)


@login_required
@require_POST
def join_link(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    with telling_refusal(request):
        life_cycle.set_join_link(club, request.POST.get("link") == "new")
    return redirect("club-settings", pk)


@login_required
@require_POST
def archive(request: UserRequest, pk: int) -> HttpResponse:
    with telling_refusal(request):
        archiving.archive(find_club(request, pk, staff_only=True))
    return redirect("club-settings", pk)


@login_required
@require_POST
def reopen(request: UserRequest, pk: int) -> HttpResponse:
    with telling_refusal(request):
        archiving.reopen(find_club(request, pk, staff_only=True))
        messages.success(request, _("The club is open again."))
    return redirect("club-settings", pk)


@login_required
@require_POST
def copy(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    if not access.organises(request.user):
        raise PermissionDenied
    form = CopyForm(request.POST, auto_id="copy_%s")
    if form.is_valid():
        with marking_refusal(form):
            made = archiving.copy_club(club, request.user.pk, form.cleaned_data["name"])
            messages.success(
                request, _("This is the copy. Check the deadlines of its assignments.")
            )
            return redirect(made)
    return _page(request, club, copy_form=form)


@login_required
def erase(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    form = EraseForm(club, request.POST if request.method == "POST" else None)
    if form.is_valid() and erasing.erase(club, seconds=ERASING_SECONDS):
        messages.success(request, _("The club is erased."))
        return redirect("clubs")
    context = {"form": form, "is_unfinished": form.is_valid()}
    return render(request, "clubs/erase.html", club_context(request, club, "settings") | context)


def _page(request: UserRequest, club: Club, **forms: Any) -> HttpResponse:
    context: dict[str, Any] = {
        "form": ClubForm(initial={"name": club.name, "description": club.description}),
        "copy_form": CopyForm(auto_id="copy_%s") if access.organises(request.user) else None,
        "unfinished_events": archiving.unfinished_events(club),
    }
    if club.join_code:
        link = site_address(request) + reverse("club-join", args=[club.join_code])
        context |= {
            "link": link,
            "qr_code": segno.make_qr(link).svg_data_uri(light="white", scale=8),
        }
    context = club_context(request, club, "settings") | context | forms
    return render(request, "clubs/settings.html", context)
