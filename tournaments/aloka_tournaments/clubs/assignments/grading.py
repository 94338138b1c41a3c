"""Starts the matches that an assignment needs now, and drops those that it no longer needs.

All that changes an assignment ends with `advance`, under the lock of its club.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines import get_ruleset
from aloka_engines.referee.pairs import MAX_OPENING_PLIES
from aloka_tournaments.clubs.assignments.counting import Register
from aloka_tournaments.clubs.life_cycle import lock_club, lock_open_club
from aloka_tournaments.jobs import workers
from aloka_tournaments.matches import dispatch, drafts
from aloka_tournaments.models import Assignment, Check, CheckResult, Match, Submission, Version
from aloka_tournaments.models.clubs import private_id
from aloka_tournaments.refusals import RefusedError

_FEWEST_OPENING_PLIES = 6


def opening_plies(ruleset: str) -> int:
    """Twice the usual, so that there are too many openings to learn by heart."""
    return min(
        max(2 * get_ruleset(ruleset).opening_plies, _FEWEST_OPENING_PLIES), MAX_OPENING_PLIES
    )


def lock(assignment: Assignment) -> None:
    """Refuses in an archived club. Reads the assignment again."""
    club = lock_open_club(assignment.club_id)
    if not club.assignments.filter(pk=assignment.pk).exists():
        raise RefusedError(_("That assignment is no longer there."))
    assignment.refresh_from_db()
    assignment.club = club


def due_assignments() -> set[int]:
    """Those in which a team's time has run out, or a build has ended."""
    live = Assignment.objects.filter(club__archived_at=None)
    built = Submission.objects.filter(awaits_build=True, assignment__club__archived_at=None)
    built = built.exclude(version__status=Version.Status.BUILDING)
    return {
        *live.filter(next_closing__lte=timezone.now()).values_list("pk", flat=True),
        *built.values_list("assignment", flat=True),
    }


@transaction.atomic
def catch_up(pk: int) -> None:
    for club_id in Assignment.objects.filter(pk=pk).values_list("club", flat=True):
        lock_club(club_id)
        for assignment in Assignment.objects.filter(pk=pk, club__archived_at=None):
            advance(assignment)


def advance(assignment: Assignment) -> None:
    """The club must be locked."""
    register, now = Register(assignment), timezone.now()
    closings = {each: register.closing_of(each) for each in register.counted.values()}
    closed = [each for each, closing in closings.items() if closing <= now]
    still_open = [each for each, closing in closings.items() if closing > now]

    results = CheckResult.objects.filter(submission__assignment=assignment)
    wanted = Q(submission__in=closed, is_final=True) | Q(submission__in=still_open, is_final=False)
    drop(results.filter(ruling=None).exclude(match__state=Match.State.DONE).exclude(wanted))
    # A team that has been given more time is graded when that is over.
    drop(results.filter(submission__in=still_open, is_final=True))

    begun = set(results.filter(wanted).values_list("submission", "for_check"))
    checks = list(assignment.checks.select_related("opponent__bot").defer("opponent__log"))
    seed_after = cache(partial(_seed_after, assignment, now))
    for submission in sorted(closings, key=lambda each: each.pk):
        is_final = closings[submission] <= now
        for check in checks:
            if submission.version.has_passed and (submission.pk, check.pk) not in begun:
                seed = seed_after(closings[submission]) if is_final else assignment.practice_seed
                match = _start_match(assignment, submission, check, seed)
                submission.results.create(for_check=check, is_final=is_final, match=match)

    _note_builds(register.submissions)
    assignment.next_closing = min((closings[each] for each in still_open), default=None)
    assignment.save(update_fields=["next_closing"])
    transaction.on_commit(lambda: dispatch.dispatch_others(workers.capacity()))


def drop(results: QuerySet[CheckResult]) -> None:
    """Games that were played stay."""
    if matches := dict(results.values_list("pk", "match")):
        dispatch.cancel(Match.objects.filter(pk__in=matches.values()))
        CheckResult.objects.filter(pk__in=matches).delete()


def can_oppose(version: Version | None) -> bool:
    return bool(version and version.status == Version.Status.READY and not version.bot.is_deleted)


def can_play(submission: Submission) -> bool:
    return submission.version.status == Version.Status.READY and submission.has_source


def _seed_after(assignment: Assignment, now: datetime, closing: datetime) -> int:
    """One that did not exist while the team could still hand in, so no classmate could tell it."""
    drawn = assignment.seeds.filter(drawn_at__gte=closing).order_by("drawn_at").first()
    return (drawn or assignment.seeds.create(drawn_at=now)).seed


def _start_match(
    assignment: Assignment, submission: Submission, check: Check, seed: int
) -> Match | None:
    version, opponent = submission.version, check.opponent
    if not (opponent and can_oppose(opponent) and can_play(submission)) or version == opponent:
        return None
    match = drafts.draft_match(
        version,
        opponent,
        assignment.ruleset,
        # Named, so that no dialect can do without them.
        opening_plies(assignment.ruleset),
        kind=Match.Kind.CHECK,
        private_club_id=private_id(assignment.club),
        graded_bot=version.bot,
        time_control=assignment.time_control,
        pairs=check.games // 2,
        seed=seed + check.pk,
        # Or a bot could replay, in a pair's second game, its opponent's moves from the first.
        fresh=True,
    )
    match.save()
    return match


def _note_builds(submissions: Iterable[Submission]) -> None:
    built = [
        each.pk
        for each in submissions
        if each.awaits_build and each.version.status != Version.Status.BUILDING
    ]
    if built:
        Submission.objects.filter(pk__in=built).update(awaits_build=False)
