"""What every page of an assignment starts with."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from aloka import access
from aloka.pages.clubs.frame import club_context
from aloka_tournaments.models import Assignment


def find_assignment(request: HttpRequest, pk: int, staff_only: bool = False) -> Assignment:
    assignments = access.assignments(request.user).select_related("club")
    if staff_only:
        assignments = assignments.filter(club__in=access.managed_clubs(request.user))
    return get_object_or_404(assignments, pk=pk)


def assignment_context(
    request: HttpRequest, assignment: Assignment, section: str
) -> dict[str, Any]:
    """`section` is statement, grades, sources, similarity or edit. Only staff have a choice."""
    context = club_context(request, assignment.club, "assignments")
    return context | {"assignment": assignment, "section": section}
