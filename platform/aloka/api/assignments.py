"""Assignments, submissions and grades."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from aloka import access
from aloka.api.auth import TokenAuth, caller, token_holder
from aloka.api.clubs import find_club
from aloka.api.deadlines import Deadline
from aloka.api.errors import find_or_404
from aloka.api.paging import MOST_ITEMS, Id, Page, Paging, page_of
from aloka.arrival import arrival_of
from aloka_tournaments.clubs.assignments import handing_in, setting_up
from aloka_tournaments.clubs.assignments.grades import CheckScore, Grade, Gradebook, students_of
from aloka_tournaments.clubs.assignments.terms import CheckTerms, Terms
from aloka_tournaments.models import Assignment, Check, Submission

router = Router(tags=["Assignments"])


class CheckIn(Schema):
    model_config = {"extra": "forbid"}

    opponent: Id | str = Field(description="A house bot's name, or a version's id.")
    games: int
    pass_mark: float = Field(description="The share of the games' points that passes: 0 to 1.")
    points: float | str


class AssignmentIn(Schema):
    model_config = {"extra": "forbid"}

    club: Id
    name: str
    ruleset: str
    deadline: Deadline
    checks: list[CheckIn]
    time_control: str = Terms.time_control
    statement: str = Field("", description="In Markdown.")
    late_days: int = Field(0, description="For how long late work is accepted.")
    late_penalty: int = Field(0, description="The percentage lost for each day begun.")
    published: bool = Field(True, description="Whether the students see it.")


class CheckOut(Schema):
    opponent: int | None
    opponent_name: str | None
    games: int
    pass_mark: float
    points: float


class AssignmentOut(Schema):
    id: int
    club: int
    name: str
    ruleset: str
    deadline: datetime
    checks: list[CheckOut]
    time_control: str
    statement: str
    late_days: int
    late_penalty: int
    published: bool
    url: str


class SubmissionIn(Schema):
    model_config = {"extra": "forbid"}

    version: Id = Field(description="Of a bot that your team made for the club.")


class ScoreOut(CheckOut):
    points: float = Field(description="Earned, before any penalty.")
    most_points: float
    games_played: int
    score: float = Field(description="A win counts 1, and a draw half.")
    passed: bool | None
    match: int | None = Field(description="For `GET games?match=`.")


class SubmissionOut(Schema):
    id: int
    assignment: int
    version: int
    submitted_at: datetime
    status: Literal["grading", "graded"]
    stage: Literal["building", "playing", "held", "done", "failed", "replaced"]
    counts: bool
    points: float
    provisional: bool
    late: bool
    checks: list[ScoreOut]
    url: str


class GradeOut(Schema):
    name: str
    student_id: str
    email: str
    user: str | None
    team: str | None
    version: int | None
    submission: int | None
    points: float
    provisional: bool
    late: bool
    reason: str | None = Field(description="If staff have changed the grade.")


@router.post("assignments", response={201: AssignmentOut}, auth=TokenAuth())
def create_assignment(request: HttpRequest, body: AssignmentIn) -> object:
    """For the club's staff."""
    club = find_club(request, body.club, staff_only=True)
    terms = Terms(
        **body.model_dump(exclude={"club", "checks", "published"}),
        checks=[CheckTerms(**check.model_dump()) for check in body.checks],
        is_published=body.published,
    )
    return Status(201, _describe(request, setting_up.create_assignment(club, terms)))


@router.get("assignments", response=Page[AssignmentOut])
def list_assignments(request: HttpRequest, paging: Query[Paging], club: Id | None = None) -> object:
    """Those of your clubs."""
    rows = access.assignments(caller(request)).order_by("pk")
    rows = rows if club is None else rows.filter(club=club)
    return page_of(rows, paging, lambda assignment: _describe(request, assignment))


@router.get("assignments/{int:id}", response=AssignmentOut)
def get_assignment(request: HttpRequest, id: int) -> object:
    return _describe(request, _find(request, id))


@router.post("assignments/{int:id}/submissions", response={201: SubmissionOut}, auth=TokenAuth())
def hand_in(request: HttpRequest, id: int, body: SubmissionIn) -> object:
    """The club's staff will be able to read this version's source."""
    user, assignment = token_holder(request), _find(request, id)
    version = find_or_404(access.versions(user).select_related("bot"), body.version)
    if not access.owns(user, version.bot):
        raise HttpError(403, _("`version` must be one of your own versions."))
    submission = handing_in.hand_in(assignment, user.pk, version, at=arrival_of(request))
    return Status(201, _describe_submission(request, submission))


@router.get("submissions/{int:id}", response=SubmissionOut)
def get_submission(request: HttpRequest, id: int) -> object:
    """For its team and the staff. Ask until it is `graded`, and again after the deadline."""
    return _describe_submission(request, find_or_404(access.submissions(caller(request)), id))


@router.get("assignments/{int:id}/grades", response=Page[GradeOut])
def list_grades(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """For the staff. One for each student, even those who sent nothing."""
    assignment = _find(request, id)
    find_club(request, assignment.club_id, staff_only=True)
    students = students_of(assignment.club)
    page = students[paging.offset : paging.offset + min(paging.limit, MOST_ITEMS)]
    items = [_describe_grade(grade) for grade in Gradebook(assignment).grades(page)]
    return {"items": items, "count": len(students)}


def _find(request: HttpRequest, pk: int) -> Assignment:
    return find_or_404(access.assignments(caller(request)), pk)


def _describe(request: HttpRequest, assignment: Assignment) -> dict[str, object]:
    checks = assignment.checks.select_related("opponent__bot").defer("opponent__log")
    return Terms.of(assignment).columns() | {
        "id": assignment.pk,
        "club": assignment.club_id,
        "published": assignment.is_published,
        "checks": [_describe_check(check) for check in checks],
        "url": request.build_absolute_uri(assignment.get_absolute_url()),
    }


def _describe_check(check: Check) -> dict[str, object]:
    return {
        "opponent": check.opponent_id,
        "opponent_name": check.opponent.bot.name if check.opponent else None,
        "games": check.games,
        "pass_mark": check.pass_mark,
        "points": check.points,
    }


def _describe_score(score: CheckScore) -> dict[str, object]:
    return _describe_check(score.check) | {
        "points": score.points,
        "most_points": score.check.points,
        "games_played": score.games_played,
        "score": score.score,
        "passed": score.passed,
        "match": score.match.pk if score.match else None,
    }


def _describe_submission(request: HttpRequest, submission: Submission) -> dict[str, object]:
    (work,) = Gradebook(submission.assignment).works([submission])
    return {
        "id": submission.pk,
        "assignment": submission.assignment_id,
        "version": submission.version_id,
        "submitted_at": submission.at,
        "status": "grading" if work.current.is_under_way else "graded",
        "stage": work.current.stage,
        "counts": work.current.counts,
        "points": work.scored.points,
        "provisional": work.is_provisional,
        "late": work.current.days_late > 0,
        "checks": [_describe_score(score) for score in work.scored.checks],
        "url": request.build_absolute_uri(submission.get_absolute_url()),
    }


def _describe_grade(grade: Grade) -> dict[str, object]:
    member, submission = grade.member, grade.work.submission if grade.work else None
    return {
        "name": member.name,
        "student_id": member.student_id,
        "email": member.email,
        "user": member.user.get_username() if member.user else None,
        "team": grade.team_name or None,
        "version": submission.version_id if submission else None,
        "submission": submission.pk if submission else None,
        "points": grade.points,
        "provisional": grade.is_provisional,
        "late": grade.days_late > 0,
        "reason": grade.change.reason if grade.change else None,
    }
