"""Which submission counts for each member, and when each team's time is over."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property

from aloka_tournaments.models import Assignment, Credit, Submission, Version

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

    def last_moment_for(self, members: Iterable[int]) -> datetime:
        """With the days for late work."""
        return self.deadline_for(members) + self.assignment.late_days * DAY

    def days_late(self, submission: Submission) -> int:
        """A day that has begun counts as a whole one."""
        delay = submission.at - self.deadline_for(self.credited[submission.pk])
        return max(-(-delay // DAY), 0)

    def closing_of(self, submission: Submission) -> datetime:
        """When its grade is played. Late work waits too, or each new try would get a grade."""
        members = self.credited[submission.pk]
        is_late = self.days_late(submission)
        return self.last_moment_for(members) if is_late else self.deadline_for(members)

    @cached_property
    def counted(self) -> dict[int, Submission]:
        """By member's id: the latest that came in time, and that works or is still building."""
        return {
            member: submission
            for submission in self.submissions
            if not has_failed(submission.version)
            and self.days_late(submission) <= self.assignment.late_days
            for member in self.credited[submission.pk]
        }


def has_failed(version: Version) -> bool:
    return version.status == Version.Status.FAILED and not version.has_passed


def counted_submissions(assignment: Assignment) -> list[Submission]:
    """One for each team of students, oldest first, with `version.bot` loaded."""
    register = Register(assignment)
    counted = {each for member, each in register.counted.items() if member not in register.staff}
    return [submission for submission in register.submissions if submission in counted]
