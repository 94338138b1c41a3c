"""The staff's view of the grades, and what they decide by hand."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from aloka.access import UserRequest
from aloka.pages.clubs.assignments.finding import assignment_context, find_assignment
from aloka.pages.clubs.assignments.forms import ExtensionForm, GradeForm, ReasonForm
from aloka.pages.clubs.assignments.listing import Line
from aloka.pages.clubs.assignments.statement import history_of
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka_tournaments.clubs.assignments import decisions, grading
from aloka_tournaments.clubs.assignments.grades import CheckScore, Gradebook, Work, students_of
from aloka_tournaments.models import Assignment, Member


@login_required
@require_safe
def grades(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    book, students = Gradebook(assignment), students_of(assignment.club)
    line = Line(assignment, book.most_points, book.grades(students))
    works = {grade.work.submission: grade.work for grade in line.grades if grade.work}.values()
    has_ids = any(member.student_id for member in students)
    context = {
        "book": book,
        "line": line,
        "held": [
            (work, score, _cause(work, score), ReasonForm(auto_id=f"held_{score.result.pk}_%s"))
            for work in works
            for score in work.current.checks
            if score.result and score.stage == "held"
        ],
        "provisional_count": sum(grade.is_provisional for grade in line.grades),
        "waits_for_late_work": assignment.late_days
        and timezone.now() < book.register.end_of_late_work,
        "under_way": sum(work.current.stage in ("building", "playing") for work in works),
        "is_graded": any(work.final for work in works),
        "without_id": [member for member in students if has_ids and not member.student_id],
    }
    context |= assignment_context(request, assignment, "grades")
    return render(request, "clubs/assignments/grades.html", context)


@login_required
def student(request: UserRequest, pk: int, member_id: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    member = get_object_or_404(assignment.club.members.select_related("team"), pk=member_id)
    book = Gradebook(assignment)
    context = history_of(book, member)
    team = book.register.team_of(member, timezone.now())
    sent = request.POST.get("do") if request.method == "POST" else None
    extension = ExtensionForm(
        request.POST if sent == "extend" else None,
        initial={"deadline": book.register.extensions.get(member.pk)},
    )
    change = GradeForm(request.POST if sent == "change" else None, auto_id="grade_%s")
    if extension.is_valid():
        with marking_refusal(extension):
            given = extension.cleaned_data
            people = team if given["whole_team"] else [member.pk]
            decisions.extend(assignment, people, given["deadline"])
            return _saved(request, assignment, member)
    if change.is_valid():
        with marking_refusal(change):
            given = change.cleaned_data
            people = team if given["whole_team"] else [member.pk]
            points = given["points"] or None
            decisions.change_grade(assignment, people, points, given["reason"], request.user.pk)
            return _saved(request, assignment, member)
    context |= assignment_context(request, assignment, "grades") | {
        "book": book,
        "member": member,
        "coauthors": Member.objects.filter(pk__in=team).exclude(pk=member.pk).order_by("pk"),
        "form": extension,
        "grade_form": change,
    }
    return render(request, "clubs/assignments/student.html", context)


@login_required
@require_POST
def grade_again(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    with telling_refusal(request):
        decisions.grade_again(assignment, new_openings="new_openings" in request.POST)
        messages.success(request, _("The grades are being played again."))
    return redirect("assignment-grades", pk)


@login_required
@require_POST
def play_held_again(request: UserRequest, pk: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    with telling_refusal(request):
        decisions.play_held_again(assignment)
    return redirect("assignment-grades", pk)


@login_required
@require_POST
def settle(request: UserRequest, pk: int, result_id: int) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    with telling_refusal(request):
        # Only a clear word costs a student the points.
        passes = request.POST.get("verdict") != "failed"
        decisions.settle(assignment, result_id, passes, request.POST.get("reason", ""))
        messages.success(request, _("Saved."))
    return redirect("assignment-grades", pk)


def _saved(request: UserRequest, assignment: Assignment, member: Member) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("assignment-student", assignment.pk, member.pk)


def _cause(work: Work, score: CheckScore) -> str:
    opponent = score.check.opponent
    if not grading.can_oppose(opponent) or opponent == work.submission.version:
        return _("The opponent cannot play. Edit the assignment, and choose another.")
    if not work.submission.has_source:
        return _("Its owner’s account was closed, which erased the source.")
    if not grading.can_play(work.submission):
        return _("The version passed its trial, but no longer builds.")
    return _("The site failed to play it, or its machine was too busy, too many times in a row.")
