"""Making, changing and deleting assignments."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.bots import stored_sources
from aloka_tournaments.clubs.assignments import grading
from aloka_tournaments.clubs.assignments.terms import CheckTerms, Terms, clean_terms
from aloka_tournaments.clubs.life_cycle import check_open, lock_open_club
from aloka_tournaments.models import Assignment, Check, CheckResult, Club, Credit
from aloka_tournaments.refusals import RefusedError

MOST_ASSIGNMENTS = 50


def create_assignment(club: Club, terms: Terms) -> Assignment:
    check_open(club)
    terms = clean_terms(terms, club)
    with transaction.atomic():
        lock_open_club(club.pk)
        if club.assignments.count() >= MOST_ASSIGNMENTS:
            message = _("A club may have at most %(limit)d assignments.")
            raise RefusedError(message % {"limit": MOST_ASSIGNMENTS})
        assignment = club.assignments.create(**terms.columns())
        _save_checks(assignment, terms.checks)
    return assignment


@transaction.atomic
def edit_assignment(assignment: Assignment, terms: Terms) -> None:
    """Another pass mark or points count the same games anew. Other changes play them again."""
    grading.lock(assignment)
    old = Terms.of(assignment)
    terms = clean_terms(terms, assignment.club, old)
    if terms.ruleset != old.ruleset and assignment.submissions.exists():
        raise RefusedError(_("Work has been handed in, so the ruleset cannot change."), "ruleset")
    if terms.time_control != old.time_control:
        grading.drop(CheckResult.objects.filter(for_check__assignment=assignment))
    _save_checks(assignment, terms.checks)
    is_changed = Terms.of(assignment).checks != old.checks or terms.time_control != old.time_control
    if is_changed and has_students_work(assignment):
        assignment.checks_changed_at = timezone.now()
    for name, value in terms.columns().items():
        setattr(assignment, name, value)
    assignment.save()
    grading.advance(assignment)


@transaction.atomic
def delete_assignment(assignment: Assignment) -> None:
    grading.lock(assignment)
    if has_students_work(assignment) or assignment.grade_changes.exists():
        raise RefusedError(_("This assignment has submissions or grades, so it cannot be deleted."))
    grading.drop(CheckResult.objects.filter(for_check__assignment=assignment))
    # The sources of deleted bots were kept for it.
    stored_sources.check_later(assignment.submissions.values_list("version__digest", flat=True))
    assignment.delete()


def has_students_work(assignment: Assignment) -> bool:
    return Credit.objects.filter(submission__assignment=assignment, member__is_staff=False).exists()


def _save_checks(assignment: Assignment, checks: Sequence[CheckTerms]) -> None:
    unnamed = assignment.checks.in_bulk()
    for terms in checks:
        check = unnamed.pop(terms.pk, None) or Check(assignment=assignment)
        if check.pk and (check.opponent_id, check.games) != (terms.opponent, terms.games):
            grading.drop(check.results.all())
        assert isinstance(terms.opponent, int)
        check.opponent_id, check.games = terms.opponent, terms.games
        check.pass_mark, check.points = terms.pass_mark, terms.points
        check.save()
    for check in unnamed.values():
        grading.drop(check.results.all())
        check.delete()
