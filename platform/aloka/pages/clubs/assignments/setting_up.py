"""Staff make, change and delete an assignment."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from aloka.access import UserRequest
from aloka.pages.clubs.assignments.finding import assignment_context, find_assignment
from aloka.pages.clubs.assignments.forms import AssignmentForm, CheckRow
from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka_tournaments.clubs.assignments import setting_up
from aloka_tournaments.clubs.assignments.terms import MOST_CHECKS


@login_required
def new(request: UserRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    form = AssignmentForm(request.POST if request.method == "POST" else None, club)
    if form.is_valid():
        with marking_refusal(form):
            return redirect(setting_up.create_assignment(club, form.terms()))
    return _page(request, form, club_context(request, club, "assignments"))


@login_required
def edit(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    data = request.POST if request.method == "POST" else None
    form = AssignmentForm(data, assignment.club, assignment)
    if form.is_valid():
        with marking_refusal(form):
            setting_up.edit_assignment(assignment, form.terms())
            messages.success(request, _("Saved."))
            return redirect(assignment)
    context = assignment_context(request, assignment, "edit")
    return _page(request, form, context | {"has_work": setting_up.has_students_work(assignment)})


@login_required
@require_POST
def delete(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    with telling_refusal(request):
        setting_up.delete_assignment(assignment)
        messages.success(request, _("The assignment is deleted."))
    return redirect("club-assignments", assignment.club_id)


@login_required
@require_safe
def odds(request: UserRequest, pk: int) -> HttpResponse:
    """How often the check that is being typed would misjudge a bot."""
    find_club(request, pk, staff_only=True)
    row = CheckRow(games=request.GET.get("games", ""), pass_mark=request.GET.get("pass_mark", ""))
    return render(request, "clubs/assignments/odds.html", {"row": row})


def _page(request: UserRequest, form: AssignmentForm, context: dict[str, Any]) -> HttpResponse:
    context |= {
        "form": form,
        "opponents": form.opponents(),
        "new_row": CheckRow(),
        "most_checks": MOST_CHECKS,
    }
    return render(request, "clubs/assignments/form.html", context)
