"""A club's assignments: one's own grades, or for staff, who has not submitted or not passed."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.clubs.frame import club_context, find_club
from aloka_tournaments.clubs.assignments.grades import Grade, Gradebook, students_of
from aloka_tournaments.models import Assignment, Member


@dataclass(frozen=True)
class Line:
    assignment: Assignment
    most_points: Decimal
    grades: list[Grade]
    """Staff get every student's. A student gets only his or her own."""

    @property
    def handed_in(self) -> int:
        return sum(grade.work is not None for grade in self.grades)

    @property
    def not_submitted(self) -> list[Member]:
        return [grade.member for grade in self.grades if not (grade.work or grade.change)]

    @property
    def not_passed(self) -> list[Member]:
        return [grade.member for grade in self.grades if grade.has_failed_a_check]

    @property
    def is_held(self) -> bool:
        return any(grade.work and grade.work.current.stage == "held" for grade in self.grades)


@login_required
@require_safe
def assignments(request: UserRequest, pk: int) -> HttpResponse:
    context = club_context(request, find_club(request, pk), "assignments")
    if not context["is_inside"]:
        raise Http404
    context["lines"] = assignment_lines(request, context)
    return render(request, "clubs/assignments/list.html", context)


def assignment_lines(request: HttpRequest, context: dict[str, Any]) -> list[Line]:
    """`context` is a `club_context` of somebody who is inside the club."""
    club = context["club"]
    people = students_of(club) if context["is_staff"] else [context["me"]]
    seen = access.assignments(request.user).filter(club=club).order_by("deadline", "pk")
    books = map(Gradebook, seen.defer("statement"))
    return [Line(book.assignment, book.most_points, book.grades(people)) for book in books]
