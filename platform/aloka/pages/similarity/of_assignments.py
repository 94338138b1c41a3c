"""An assignment's sources and similarity report, for its club's staff."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.clubs.assignments.finding import assignment_context, find_assignment
from aloka.pages.similarity import answers
from aloka_tournaments.comparisons.reports import current_report
from aloka_tournaments.comparisons.works import handed_in, works_of, works_to_compare
from aloka_tournaments.models import Assignment


@login_required
@require_safe
def sources(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    context = _context(request, assignment, "sources")
    context["download_url"] = reverse("assignment-sources-zip", args=[pk])
    return answers.sources(request, handed_in(assignment), context)


@login_required
@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    assignment = find_assignment(request, pk, staff_only=True)
    return answers.download(request, handed_in(assignment), assignment.name)


@login_required
@require_safe
def source(request: HttpRequest, pk: int) -> HttpResponse:
    """Of any submission, also one that no longer counts."""
    taught = access.submissions(request.user).filter(
        assignment__club__in=access.managed_clubs(request.user)
    )
    submission = get_object_or_404(taught, pk=pk)
    if not (works := works_of([submission])):
        raise Http404
    context = _context(request, submission.assignment, "sources")
    return answers.source(request, works[0], context | {"submission": submission})


@login_required
@require_safe
def report(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    works = works_to_compare(assignment, access.managed_clubs(request.user))
    context = _context(request, assignment, "similarity")
    return answers.pairs(request, works, current_report(works, assignment=assignment), context)


@login_required
@require_safe
def pair(request: HttpRequest, pk: int, first: int, second: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    works = works_to_compare(assignment, access.managed_clubs(request.user))
    context = _context(request, assignment, "similarity")
    made = current_report(works, assignment=assignment)
    return answers.pair(request, works, made, (first, second), context)


def _context(request: HttpRequest, assignment: Assignment, section: str) -> answers.Context:
    return assignment_context(request, assignment, section) | {
        "frame": "similarity/in_assignment.html",
        "sources_url": reverse("assignment-sources", args=[assignment.pk]),
        "report_url": reverse("assignment-similarity", args=[assignment.pk]),
    }
