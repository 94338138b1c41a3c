"""Grades as files for Moodle and Excel, with one row for each student."""

import io
from collections.abc import Sequence
from decimal import Decimal

import xlsxwriter  # type: ignore[import-untyped]
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka.access import UserRequest
from aloka.pages.clubs.assignments.finding import find_assignment
from aloka.pages.clubs.frame import find_club
from aloka.pages.common.attachments import attachment
from aloka.pages.tournaments.exports.file_streams import csv_stream
from aloka_tournaments.clubs.assignments.grades import Grade, Gradebook, students_of
from aloka_tournaments.models import Club, Member

Row = list[str | int | Decimal]

_PERSON = ("student_id", "name", "email", "user", "team")
_GRADE = ("points", "out_of", "provisional", "days_late", "penalty", "version", "reason")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@login_required
@require_safe
@never_cache
def of_assignment(request: UserRequest, pk: int, suffix: str) -> HttpResponse:
    assignment = find_assignment(request, pk, staff_only=True)
    book = Gradebook(assignment)
    checks = [f"check_{number}" for number in range(1, len(book.checks) + 1)]
    rows = [_row(book, grade) for grade in book.grades(_students(assignment.club))]
    return _file(assignment.name, suffix, [*_PERSON, *_GRADE, *checks], rows)


@login_required
@require_safe
@never_cache
def of_club(request: UserRequest, pk: int, suffix: str) -> HttpResponse:
    """A column for each published assignment."""
    club = find_club(request, pk, staff_only=True)
    students = _students(club)
    assignments = club.assignments.filter(is_published=True).order_by("deadline", "pk")
    columns = [Gradebook(assignment).grades(students) for assignment in assignments]
    # The number tells equal names apart, and keeps a name from beginning a formula.
    names = [f"{n}. {assignment.name}" for n, assignment in enumerate(assignments, 1)]
    rows: list[Row] = []
    for member, *grades in zip(students, *columns, strict=True):
        points = [grade.points for grade in grades]
        is_provisional = any(grade.is_provisional for grade in grades)
        rows.append(
            [*_person(member, str(member.team or "")), *points, sum(points), _yes(is_provisional)]
        )
    return _file(club.name, suffix, [*_PERSON, *names, "total", "provisional"], rows)


def _students(club: Club) -> list[Member]:
    """Moodle gives a row with no id to the student above it. At the top, it refuses the file."""
    return sorted(students_of(club), key=lambda each: (bool(each.student_id), bool(each.email)))


def _person(member: Member, team: str) -> Row:
    user = member.user.get_username() if member.user else ""
    return [member.student_id, member.name, member.email, user, team]


def _row(book: Gradebook, grade: Grade) -> Row:
    work = grade.work
    checks: Row = [each.points for each in work.scored.checks] if work else [""] * len(book.checks)
    return [
        *_person(grade.member, grade.team_name),
        grade.points,
        book.most_points,
        _yes(grade.is_provisional),
        grade.days_late,
        work.scored.penalty if work else 0,
        str(work.submission.version) if work else "",
        grade.change.reason if grade.change else "",
        *checks,
    ]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _file(name: str, suffix: str, columns: Sequence[str], rows: Sequence[Row]) -> HttpResponse:
    filename = f"{slugify(name) or 'aloka'}-grades.{suffix}"
    if suffix == "csv":
        pieces = csv_stream(columns, (dict(zip(columns, row, strict=True)) for row in rows))
        return attachment(b"".join(pieces), filename, "text/csv; charset=utf-8")
    if suffix == "xlsx":
        return attachment(_workbook(columns, rows), filename, _XLSX)
    raise Http404


def _workbook(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """Text is written as text, so an id keeps its zeros and no name is a formula."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("grades")
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for x, name in enumerate(columns):
            sheet.write_string(0, x, name, bold)
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write_number(y, x, float(value))
                elif value:
                    sheet.write_string(y, x, value, text)
        sheet.freeze_panes(1, 0)
        sheet.autofit(300)
    return file.getvalue()
