"""What staff decide by hand: extensions, changed grades, and checks that could not be played."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.clubs.assignments import grading
from aloka_tournaments.clubs.assignments.grades import CheckScore
from aloka_tournaments.clubs.assignments.terms import MOST_CHECKS
from aloka_tournaments.clubs.assignments.typed_numbers import MOST_POINTS, read_points
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Assignment, CheckResult, Match, Member
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import storable

REASON_LENGTH = 1000


@transaction.atomic
def extend(assignment: Assignment, members: Iterable[int], deadline: datetime | None) -> None:
    """None takes the extension back. One in the past excuses work that came late."""
    grading.lock(assignment)
    if deadline and deadline <= assignment.deadline:
        raise RefusedError(_("An extension must end after the deadline."), "deadline")
    people = assignment.club.members.filter(pk__in=members)
    assignment.extensions.filter(member__in=people).delete()
    if deadline:
        for member in people:
            assignment.extensions.create(member=member, deadline=deadline)
    grading.advance(assignment)


def pass_on_extensions(member: Member) -> None:
    """Before a member is removed. Work that came in time under one must stay in time."""
    for extension in member.extensions.all():
        work = member.submissions.filter(assignment=extension.assignment_id)
        for partner in Member.objects.filter(submissions__in=work).distinct():
            own, _created = partner.extensions.get_or_create(
                assignment_id=extension.assignment_id, defaults={"deadline": extension.deadline}
            )
            if own.deadline < extension.deadline:
                own.deadline = extension.deadline
                own.save(update_fields=["deadline"])


@transaction.atomic
def change_grade(
    assignment: Assignment, members: Iterable[int], points: object, reason: str, author_id: int
) -> None:
    """With None for `points`, the games decide again."""
    grading.lock(assignment)
    given = None if points is None else read_points(points, MOST_CHECKS * MOST_POINTS)
    reason = _clean_reason(reason)
    for member in assignment.club.members.filter(pk__in=members):
        assignment.grade_changes.create(
            member=member, points=given, reason=reason, author_id=author_id
        )


@transaction.atomic
def grade_again(assignment: Assignment, *, new_openings: bool = False) -> None:
    """Grades that staff have changed stay, and so do checks that could not be played again."""
    grading.lock(assignment)
    graded = CheckResult.objects.filter(for_check__assignment=assignment, is_final=True)
    if not graded.exists():
        raise RefusedError(_("No grade has been played yet."))
    rows = graded.select_related("submission__version__bot", "for_check__opponent__bot")
    playable = [
        row.pk
        for row in rows.defer("submission__version__log", "for_check__opponent__log")
        if grading.can_play(row.submission) and grading.can_oppose(row.for_check.opponent)
    ]
    grading.drop(graded.filter(pk__in=playable))
    if new_openings:
        assignment.seeds.all().delete()
    assignment.regraded_at = timezone.now()
    assignment.save(update_fields=["regraded_at"])
    grading.advance(assignment)


@transaction.atomic
def play_held_again(assignment: Assignment) -> None:
    """A match that faults stopped goes on from its last pair."""
    grading.lock(assignment)
    unsettled = CheckResult.objects.filter(for_check__assignment=assignment, ruling=None)
    stalled = Match.objects.filter(check_result__in=unsettled, state=Match.State.STALLED)
    stalled.update(state=Match.State.WAITING, attempts=0, due_at=None)
    grading.drop(unsettled.exclude(match__state__in=(*Match.UNFINISHED, Match.State.DONE)))
    grading.advance(assignment)


@transaction.atomic
def settle(assignment: Assignment, result_id: int, passes: bool, reason: str) -> None:
    grading.lock(assignment)
    results = CheckResult.objects.filter(for_check__assignment=assignment, pk=result_id)
    result = results.select_related("match", "for_check").first()
    if result is None or CheckScore(result.for_check, result).stage != "held":
        raise RefusedError(_("This check no longer waits for the staff."))
    results.update(ruling=passes, reason=_clean_reason(reason))
    dispatch.cancel(Match.objects.filter(check_result=result))


def _clean_reason(text: str) -> str:
    reason = storable(text).replace("\r\n", "\n").strip()
    if not 1 <= len(reason) <= REASON_LENGTH:
        message = _("Give a reason, of at most %(limit)d characters. The student will read it.")
        raise RefusedError(message % {"limit": REASON_LENGTH}, "reason")
    return reason
