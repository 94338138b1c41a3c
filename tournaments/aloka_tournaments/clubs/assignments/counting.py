"""Which submission counts for each member, and when each team's time is over."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property

from aloka_tournaments.models import Assignment, Credit, Member, Submission, Version

DAY = timedelta(days=1)


class Register:
    """An assignment's submissions and extensions, read once.

    Lateness is never stored, so a new deadline or an extension also applies to earlier work.
    """

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        rows = assignment.submissions.select_related("version__bot").defer("version__log")
        self.submissions = list(rows.order_by("at", "pk"))
        self.extensions = dict(assignment.extensions.values_list("member", "deadline"))
        self.credited: defaultdict[int, set[int]] = defaultdict(set)
        """The members of each submission, by id."""
        self.staff: set[int] = set()
        rows_of_credit = Credit.objects.filter(submission__assignment=assignment)
        for submission, member, is_staff in rows_of_credit.values_list(
            "submission", "member", "member__is_staff"
        ):
            self.credited[submission].add(member)
            if is_staff:
                self.staff.add(member)

    def deadline_for(self, members: Iterable[int]) -> datetime:
        granted = (self.extensions[member] for member in members if member in self.extensions)
        return max([self.assignment.deadline, *granted])

    @property
    def end_of_late_work(self) -> datetime:
        """The days for late work count from the assignment's deadline, and not an extension's."""
        return self.assignment.deadline + self.assignment.late_days * DAY

    def last_moment_for(self, members: Iterable[int]) -> datetime:
        return max(self.deadline_for(members), self.end_of_late_work)

    def days_late(self, submission: Submission) -> int:
        """A day that has begun counts as a whole one."""
        delay = submission.at - self.deadline_for(self.credited[submission.pk])
        return max(-(-delay // DAY), 0)

    def closing_of(self, submission: Submission) -> datetime:
        """When its grade is played: once no later work can come, or each try would get a grade."""
        return self.last_moment_for(self.credited[submission.pk])

    def team_of(self, member: Member, moment: datetime) -> list[int]:
        """The ids of those who hand in together, whether they have joined or not.

        After the deadline, they are those who have the same work. So an extension never lets a team
        that was formed later replace the grade of one of its members.
        """
        present = self._teams[member.team_id] if member.team_id else [member.pk]
        if moment <= self.assignment.deadline:
            return present
        if work := self.counted.get(member.pk):
            return sorted(each for each in self.credited[work.pk] if self.counted[each] == work)
        return [each for each in present if each not in self.counted]

    @cached_property
    def _teams(self) -> dict[int, list[int]]:
        teams: defaultdict[int, list[int]] = defaultdict(list)
        in_teams = Member.objects.filter(club=self.assignment.club_id).exclude(team=None)
        for member, team in in_teams.values_list("pk", "team"):
            teams[team].append(member)
        return teams

    @cached_property
    def counted(self) -> dict[int, Submission]:
        """By member's id: the latest that came in time, and that works or is still building."""
        return {
            member: submission
            for submission in self.submissions
            if not has_failed(submission.version) and submission.at <= self.closing_of(submission)
            for member in self.credited[submission.pk]
        }


def has_failed(version: Version) -> bool:
    return version.status == Version.Status.FAILED and not version.has_passed


def counted_submissions(assignment: Assignment) -> list[Submission]:
    """One for each team of students, oldest first, with `version.bot` loaded."""
    register = Register(assignment)
    counted = {each for member, each in register.counted.items() if member not in register.staff}
    return [submission for submission in register.submissions if submission in counted]
