"""Points and grades. None is stored: they are worked out from the matches each time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from django.utils import timezone

from aloka_tournaments.clubs import members
from aloka_tournaments.clubs.assignments.counting import Register, has_failed
from aloka_tournaments.matches import check_turns
from aloka_tournaments.models import (
    Assignment,
    Check,
    CheckResult,
    Club,
    GradeChange,
    Match,
    Member,
    Submission,
)

_CENT = Decimal("0.01")
_NOTHING = Decimal("0.00")


@dataclass(frozen=True)
class CheckScore:
    check: Check
    result: CheckResult | None

    @property
    def match(self) -> Match | None:
        return self.result.match if self.result else None

    @property
    def games_played(self) -> int:
        return self.match.games_played if self.match else 0

    @property
    def score(self) -> float:
        return self.match.first_points if self.match else 0

    @property
    def passed(self) -> bool | None:
        """None until it is known."""
        if self.result and self.result.ruling is not None:
            return self.result.ruling
        is_over = self.match and self.match.state == Match.State.DONE
        return self.score >= self.check.needed if is_over else None

    @property
    def stage(self) -> str:
        """`held` is stopped by a problem of ours, until staff play it again or settle it."""
        if self.passed is not None:
            return "passed" if self.passed else "failed"
        if self.result is None:
            return "unplayed"
        return "held" if self.match is None or check_turns.is_given_up(self.match) else "playing"

    @property
    def points(self) -> Decimal:
        return self.check.points if self.passed else _NOTHING


@dataclass(frozen=True)
class Scorecard:
    """One submission's practice, or its grade."""

    submission: Submission
    checks: list[CheckScore]
    is_final: bool
    counts: bool
    days_late: int
    penalty: int
    """In percent."""

    @property
    def is_complete(self) -> bool:
        return all(each.passed is not None for each in self.checks)

    @property
    def points(self) -> Decimal:
        earned = sum((each.points for each in self.checks), _NOTHING)
        return (earned * (100 - self.penalty) / 100).quantize(_CENT, ROUND_HALF_UP)

    @property
    def stage(self) -> str:
        """`building`, `playing`, `held` or `done`. Or `failed` to build, or `replaced` unplayed."""
        if has_failed(self.submission.version):
            return "failed"
        if self.is_complete:
            return "done"
        if not self.counts:
            return "replaced"
        if not self.submission.version.has_passed:
            return "building"
        return "held" if any(each.stage == "held" for each in self.checks) else "playing"

    @property
    def is_under_way(self) -> bool:
        return self.stage in ("building", "playing", "held")


@dataclass(frozen=True)
class Work:
    """A submission with all that was played for it."""

    submission: Submission
    practice: Scorecard
    final: Scorecard | None
    """None before the team's time is over."""

    @property
    def current(self) -> Scorecard:
        return self.final or self.practice

    @property
    def is_provisional(self) -> bool:
        return not (self.final and self.final.is_complete)

    @property
    def scored(self) -> Scorecard:
        """The practice stands until the whole grade is known."""
        return self.practice if self.is_provisional else self.current


@dataclass(frozen=True)
class Grade:
    assignment: Assignment
    member: Member
    work: Work | None
    changes: list[GradeChange]
    """The oldest first."""
    deadline: datetime
    """With any extension."""
    may_hand_in: bool

    @property
    def change(self) -> GradeChange | None:
        """The one that holds."""
        return self.changes[-1] if self.changes and self.changes[-1].points is not None else None

    @property
    def points(self) -> Decimal:
        if self.change and self.change.points is not None:
            return self.change.points
        return self.work.scored.points if self.work else _NOTHING

    @property
    def is_provisional(self) -> bool:
        return not self.change and (self.work.is_provisional if self.work else self.may_hand_in)

    @property
    def days_late(self) -> int:
        return self.work.practice.days_late if self.work else 0

    @property
    def team_name(self) -> str:
        """That of the team which handed the work in, where there was one."""
        return (self.work and self.work.submission.team_name) or str(self.member.team or "")

    @property
    def would_be_late(self) -> bool:
        return timezone.now() > self.deadline

    @property
    def has_failed_a_check(self) -> bool:
        return bool(self.work and any(each.passed is False for each in self.work.scored.checks))


class Gradebook:
    """An assignment as it stands, read once."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.register = Register(assignment)
        self.checks = list(assignment.checks.select_related("opponent__bot").defer("opponent__log"))
        self.most_points = sum((check.points for check in self.checks), _NOTHING)
        self._now = timezone.now()

    def grades(self, people: Iterable[Member]) -> list[Grade]:
        counted = {member: self.register.counted.get(member.pk) for member in people}
        works = {each.submission: each for each in self.works(set(filter(None, counted.values())))}
        changes: defaultdict[int, list[GradeChange]] = defaultdict(list)
        for change in self.assignment.grade_changes.select_related("author").order_by("pk"):
            changes[change.member_id].append(change)
        grades = []
        for member, submission in counted.items():
            team = self.register.team_of(member, self._now)
            grades.append(
                Grade(
                    self.assignment,
                    member,
                    works[submission] if submission else None,
                    changes[member.pk],
                    self.register.deadline_for(team),
                    self._now <= self.register.last_moment_for(team),
                )
            )
        return grades

    def works(self, submissions: Iterable[Submission]) -> list[Work]:
        # Read at the same moment as the rest, since a build may end at any time.
        known = {each.pk: each for each in self.register.submissions}
        submissions = [known[each.pk] for each in submissions]
        rows = CheckResult.objects.filter(submission__in=submissions).select_related("match")
        results = {(row.submission_id, row.for_check_id, row.is_final): row for row in rows}
        counted = set(self.register.counted.values())

        def card(submission: Submission, is_final: bool) -> Scorecard:
            checks = [
                CheckScore(check, results.get((submission.pk, check.pk, is_final)))
                for check in self.checks
            ]
            days = self.register.days_late(submission)
            penalty = min(days * self.assignment.late_penalty, 100)
            return Scorecard(submission, checks, is_final, submission in counted, days, penalty)

        works = []
        for each in submissions:
            final = card(each, True)
            is_due = final.counts and self.register.closing_of(each) <= self._now
            works.append(Work(each, card(each, False), final if is_due else None))
        return works


def students_of(club: Club) -> list[Member]:
    """By name, with those who never joined."""
    return members.in_order(club.members.filter(is_staff=False).select_related("user", "team"))
