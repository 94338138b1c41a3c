"""News for students: a near deadline with nothing handed in, and a grade."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Count, Max, Q, QuerySet

from aloka_tournaments.clubs.assignments.counting import Register
from aloka_tournaments.clubs.assignments.grades import Grade, Gradebook
from aloka_tournaments.clubs.assignments.terms import MOST_LATE_DAYS
from aloka_tournaments.models import (
    Assignment,
    CheckResult,
    Extension,
    GradeChange,
    Match,
    Member,
    Notification,
)

Kind = Notification.Kind


def near_deadlines(now: datetime, until: datetime) -> list[Notification]:
    extended = Extension.objects.filter(deadline__range=(now, until)).values("assignment")
    drafts = []
    for assignment in _in_use().filter(Q(deadline__range=(now, until)) | Q(pk__in=extended)):
        register = Register(assignment)
        for member in _students(assignment):
            deadline = register.deadline_for(register.team_of(member, now))
            if member.pk not in register.counted and now < deadline <= until:
                day, moment = str(deadline.date()), deadline.isoformat()
                drafts.append(_draft(Kind.DEADLINE, assignment, member, day, moment))
    return drafts


def grading_states(since: datetime) -> Iterator[tuple[int, str]]:
    """For each assignment that may have a new grade: a text that changes when one does.

    No grade is stored, and working them all out is too slow to do every few seconds.
    """
    lately = (
        Q(deadline__gte=since - timedelta(days=MOST_LATE_DAYS))
        | Q(regraded_at__gte=since)
        | Q(checks_changed_at__gte=since)
        | Q(pk__in=Extension.objects.filter(deadline__gte=since).values("assignment"))
        | Q(pk__in=GradeChange.objects.filter(at__gte=since).values("assignment"))
    )
    assignments = _in_use().filter(lately)
    changes = GradeChange.objects.filter(assignment__in=assignments)
    last_change = dict(changes.values_list("assignment").annotate(Max("pk")))
    settled = CheckResult.objects.filter(
        Q(match__state=Match.State.DONE) | Q(ruling__isnull=False),
        for_check__assignment__in=assignments,
        is_final=True,
    )
    counts = settled.values_list("for_check__assignment").annotate(Count("pk"), Max("pk"))
    results = {pk: f"{count}:{last}" for pk, count, last in counts}
    graded = assignments.filter(pk__in=results.keys() | last_change.keys())
    for pk, *terms in graded.values_list("pk", "deadline", "late_penalty", "checks_changed_at"):
        excused = Extension.objects.filter(assignment=pk).aggregate(Count("pk"), Max("pk"))
        yield pk, str([results.get(pk), last_change.get(pk), *terms, *excused.values()])


def new_grades(assignment_id: int, since: datetime) -> list[Notification]:
    """Those that differ from what each student last heard of."""
    # Read before the grades, so that a slow scheduler's stale grade gets a key that is taken.
    told = Notification.objects.filter(kind=Kind.GRADE, assignment=assignment_id).order_by("pk")
    last = {each.user_id: each for each in told}
    drafts = []
    for assignment in _in_use().filter(pk=assignment_id):
        book = Gradebook(assignment)
        for grade in book.grades(_students(assignment)):
            if grade.is_provisional or not (grade.work or grade.changes):
                continue
            before, points = last.get(grade.member.user_id or 0), f"{grade.points:.2f}"
            if before.fact != points if before else _settled_at(grade, book.register) >= since:
                follows = str(before.pk if before else 0)
                drafts.append(_draft(Kind.GRADE, assignment, grade.member, follows, points))
    return drafts


def _settled_at(grade: Grade, register: Register) -> datetime:
    moments = [change.at for change in grade.changes]
    if grade.work and grade.work.final and not grade.change:
        matches = (check.match for check in grade.work.final.checks)
        moments += [match.finished_at for match in matches if match and match.finished_at]
        moments.append(register.closing_of(grade.work.submission))
    return max(moments)


def _in_use() -> QuerySet[Assignment]:
    return Assignment.objects.filter(is_published=True, club__archived_at=None)


def _students(assignment: Assignment) -> QuerySet[Member]:
    joined = Member.objects.filter(club=assignment.club_id, is_staff=False).exclude(user=None)
    return joined.order_by("user")


def _draft(kind: Kind, assignment: Assignment, member: Member, key: str, fact: str) -> Notification:
    assert member.user_id
    return Notification(
        user_id=member.user_id,
        kind=kind,
        key=f"assignment:{assignment.pk}:{key}",
        club_id=assignment.club_id,
        assignment=assignment,
        fact=fact,
    )
