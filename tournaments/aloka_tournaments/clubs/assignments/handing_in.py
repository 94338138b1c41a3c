"""Handing in a version, and who is credited with it."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments import hourly_limits
from aloka_tournaments.clubs import sharing
from aloka_tournaments.clubs.assignments import grading
from aloka_tournaments.clubs.assignments.counting import Register
from aloka_tournaments.models import Assignment, Club, Credit, Member, Submission, Version
from aloka_tournaments.refusals import RefusedError

MOST_IN_AN_HOUR = 20
"""For one team and one assignment."""


@transaction.atomic
def hand_in(
    assignment: Assignment, user_id: int, version: Version, *, at: datetime | None = None
) -> Submission:
    """`at` is when the request arrived. The version that counts already gives its submission."""
    at = at or timezone.now()
    grading.lock(assignment)
    member = _member(assignment, user_id)
    _check_version(assignment, user_id, version)
    register = Register(assignment)
    team = register.team_of(member, at)
    current = {register.counted.get(each) for each in team}
    if len(current) == 1 and (same := current.pop()) and same.version_id == version.pk:
        return same
    _check_time(register, member, at)
    earlier = register.counted.get(member.pk) if at > assignment.deadline else None
    submission = assignment.submissions.create(
        version=version,
        sender=member,
        team_id=earlier.team_id if earlier else member.team_id,
        team_name=earlier.team_name if earlier else str(member.team or ""),
        at=at,
        awaits_build=True,
    )
    submission.members.set(team)
    grading.advance(assignment)
    return submission


def check_may_hand_in(assignment: Assignment, user_id: int, at: datetime) -> None:
    """Before an upload that is made only to be handed in."""
    _check_time(Register(assignment), _member(assignment, user_id), at)


def does_not_work(version: Version) -> str:
    message = _("%(version)s does not work. Read its build log, and hand in a new version.")
    return message % {"version": version}


def versions_to_hand_in(assignment: Assignment, user_id: int) -> QuerySet[Version]:
    bots = sharing.bots_of(user_id).filter(club=assignment.club_id, ruleset=assignment.ruleset)
    usable = Version.objects.filter(bot__in=bots).exclude(status=Version.Status.FAILED)
    return usable.select_related("bot").defer("log").order_by("-pk")


def follow_teams(club: Club) -> None:
    """The club must be locked. A newcomer to a team shares its work, until its deadline.

    So new teams for a later assignment never change the grades of an earlier one.
    """
    now = timezone.now()
    live = club.assignments.filter(club__archived_at=None).exclude(next_closing=None)
    for assignment in live:
        teams = dict(club.members.values_list("pk", "team"))
        _drop_passers_by(Register(assignment), teams, now)
        register = Register(assignment)
        # Work that was done alone comes into the team with its author.
        work_of = {
            team: work
            for member, work in sorted(register.counted.items(), key=lambda each: each[1].at)
            if (team := work.team_id or teams[member]) and _is_before_deadline(register, work, now)
        }
        newcomers = club.members.filter(team__in=work_of).exclude(pk__in=register.counted)
        for member, team in newcomers.values_list("pk", "team"):
            work_of[team].credits.create(member_id=member, via_team=team)
        grading.advance(assignment)


def _drop_passers_by(register: Register, teams: Mapping[int, int | None], now: datetime) -> None:
    """So that staff can correct a team: a newcomer who leaves it again takes none of its work."""
    shared = Credit.objects.filter(submission__assignment=register.assignment)
    for credit in shared.exclude(via_team=None).select_related("submission"):
        has_left = teams[credit.member_id] != credit.via_team
        if has_left and _is_before_deadline(register, credit.submission, now):
            credit.delete()


def _is_before_deadline(register: Register, work: Submission, now: datetime) -> bool:
    return now <= register.deadline_for(register.credited[work.pk])


def _member(assignment: Assignment, user_id: int) -> Member:
    members = Member.objects.filter(club=assignment.club_id, user=user_id)
    member = members.select_related("team").first()
    if member is None or not (assignment.is_published or member.is_staff):
        raise RefusedError(_("Only the club’s members can hand in work."))
    return member


def _check_version(assignment: Assignment, user_id: int, version: Version) -> None:
    if not sharing.bots_of(user_id).filter(pk=version.bot_id).exists():
        message = _("%(version)s is not one of your team’s versions.")
    elif version.bot.club_id != assignment.club_id:
        message = _("%(version)s was not made for this club. Upload it as a bot of the club.")
    elif version.bot.ruleset != assignment.ruleset:
        message = _("%(version)s plays another ruleset than this assignment.")
    elif version.status == Version.Status.FAILED:
        raise RefusedError(does_not_work(version), "version")
    elif assignment.checks.filter(opponent=version).exists():
        message = _("%(version)s is the opponent in one of the checks.")
    else:
        return
    raise RefusedError(message % {"version": version}, "version")


def _check_time(register: Register, member: Member, at: datetime) -> None:
    if at > register.last_moment_for(register.team_of(member, at)):
        raise RefusedError(_("The deadline has passed. Only the staff can give you more time."))
    hourly_limits.check_hourly(
        register.assignment.submissions.filter(members=member),
        MOST_IN_AN_HOUR,
        _("Your team has reached the limit of %(limit)d submissions an hour."),
        column="at",
    )
