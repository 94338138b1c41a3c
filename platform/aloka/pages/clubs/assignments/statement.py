"""An assignment's own page, and handing in from it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.arrival import arrival_of
from aloka.pages.clubs.assignments.finding import assignment_context, find_assignment
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.my_bots.forms import UploadForm
from aloka_tournaments.bots.uploads import upload_version
from aloka_tournaments.clubs.assignments import grading, handing_in
from aloka_tournaments.clubs.assignments.grades import Gradebook
from aloka_tournaments.models import Assignment, Member, Version

_VERSIONS_LISTED = 50
_SUBMISSIONS_LISTED = 50


@login_required
@require_safe
def assignment(request: UserRequest, pk: int) -> HttpResponse:
    return _page(request, find_assignment(request, pk))


@login_required
@require_POST
def hand_in(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk)
    if "version" not in request.POST:
        return _upload(request, assignment)
    versions = access.versions(request.user).select_related("bot")
    version = get_object_or_404(versions, pk=small_number(request.POST["version"]))
    with telling_refusal(request):
        return redirect(
            handing_in.hand_in(assignment, request.user.pk, version, at=arrival_of(request))
        )
    return redirect(assignment)


def history_of(book: Gradebook, member: Member) -> dict[str, Any]:
    """For `history.html`."""
    credited = book.register.credited
    own = [each for each in reversed(book.register.submissions) if member.pk in credited[each.pk]]
    return {"grade": book.grades([member])[0], "works": book.works(own[:_SUBMISSIONS_LISTED])}


def _upload(request: UserRequest, assignment: Assignment) -> HttpResponse:
    user, at = request.user, arrival_of(request)
    fixed = {"ruleset": assignment.ruleset, "club": str(assignment.club_id)}
    form = UploadForm(user, request.POST.dict() | fixed, request.FILES)
    with marking_refusal(form):
        handing_in.check_may_hand_in(assignment, user.pk, at)
        if form.is_valid() and (name := form.bot_name(user.pk)):
            version = upload_version(
                user.pk,
                name,
                assignment.ruleset,
                form.upload(),
                exempt=access.is_unlimited(user),
                at=at,
                club=assignment.club,
            )
            if version.status == Version.Status.FAILED:
                messages.error(request, handing_in.does_not_work(version))
                return redirect("build", version.bot_id, version.number)
            return redirect(handing_in.hand_in(assignment, user.pk, version, at=at))
    return _page(request, assignment, form)


def _page(
    request: UserRequest, assignment: Assignment, form: UploadForm | None = None
) -> HttpResponse:
    book = Gradebook(assignment)
    context = assignment_context(request, assignment, "statement")
    context |= {"book": book, "opening_plies": grading.opening_plies(assignment.ruleset)}
    if me := context["me"]:
        versions = handing_in.versions_to_hand_in(assignment, request.user.pk)[:_VERSIONS_LISTED]
        name = versions[0].bot.name if versions else ""
        context |= history_of(book, me) | {
            "versions": versions,
            "form": form or UploadForm(request.user, initial={"name": name}),
            "most_in_an_hour": handing_in.MOST_IN_AN_HOUR,
        }
    return render(request, "clubs/assignments/assignment.html", context)
