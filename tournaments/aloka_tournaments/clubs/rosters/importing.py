"""Works out what a roster would change in a club, and then changes all of it or nothing."""

from collections import Counter
from dataclasses import dataclass
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs import members, teams
from aloka_tournaments.clubs.life_cycle import check_open, lock_open_club
from aloka_tournaments.clubs.rosters import invitations
from aloka_tournaments.clubs.rosters.layout import Layout, choose_table, guess_layout
from aloka_tournaments.clubs.rosters.matching import is_same_id, match
from aloka_tournaments.clubs.rosters.students import Student, read_students
from aloka_tournaments.clubs.rosters.tables import Table, read_tables
from aloka_tournaments.models import Club, Member
from aloka_tournaments.models.clubs import new_code
from aloka_tournaments.refusals import RefusedError


@dataclass(frozen=True)
class Change:
    student: Student
    member: Member | None
    """None for a student who is new to the club."""
    replaced: dict[str, str]
    """The old value of each field that changes."""


@dataclass(frozen=True)
class Plan:
    changes: list[Change]
    problems: list[str]
    skipped: list[int]
    absent: list[Member]
    """Students of an earlier roster who are not on this one. They stay."""

    @property
    def added(self) -> int:
        return sum(change.member is None for change in self.changes)

    @property
    def updated(self) -> int:
        return sum(bool(change.replaced) for change in self.changes)

    @property
    def unchanged(self) -> int:
        return len(self.changes) - self.added - self.updated


def import_file(club: Club, file: IO[bytes]) -> Plan:
    """With the columns as they are guessed."""
    check_open(club)
    tables = read_tables(file)
    table = tables[choose_table(tables)]
    layout = guess_layout(table)
    if not layout.tells_who:
        raise RefusedError(
            _(
                "No header was found. Name the columns, such as Name, Email, Student id and Team, "
                "or choose them on the club’s Roster page."
            ),
            "file",
        )
    return import_table(club, table, layout)


def plan_import(club: Club, table: Table, layout: Layout) -> Plan:
    if not layout.tells_who:
        return Plan(
            [], [_("Choose the column of the names, e-mail addresses or student ids.")], [], []
        )
    roster = read_students(table, layout)
    present = list(club.members.select_related("team", "user").order_by("pk"))
    matched, conflicts = match(roster.students, present)
    changes = [
        _change(student, matched.get(student.line))
        for student in roster.students
        if student.line not in conflicts
    ]
    listed = {member.pk for member in matched.values()}
    others = [member for member in present if member.pk not in listed]
    wrong = [
        *roster.problems,
        *conflicts.items(),
        *_nameless(changes, layout),
        *_crowded(changes, others),
    ]
    problems = [
        _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}
        for line, problem in sorted(wrong)
    ]
    if not (changes or problems):
        problems.append(_("There is no student below the header."))
    absent = [member for member in others if members.is_on_roster(member) and not member.is_staff]
    plan = Plan(changes, problems, roster.skipped, absent)
    try:
        members.check_room(club, plan.added)
    except RefusedError as refusal:
        problems.append(str(refusal))
    return plan


@transaction.atomic
def import_table(club: Club, table: Table, layout: Layout) -> Plan:
    lock_open_club(club.pk)
    plan = plan_import(club, table, layout)
    if plan.problems:
        raise RefusedError("\n".join([_("Nothing was imported."), *plan.problems]), "file")
    new, edited, wishes = [], [], []
    for change in plan.changes:
        member = change.member or Member(club=club, invitation=new_code())
        if change.replaced.get("email"):
            invitations.forget_address(member)
        for field in members.DETAIL_LENGTHS:
            if change.member is None or field in change.replaced:
                setattr(member, field, getattr(change.student, field))
        if change.member is None:
            new.append(member)
        elif change.replaced:
            edited.append(member)
        if change.student.team:
            wishes.append((member, change.student.team))
    fields = [*members.DETAIL_LENGTHS, "invitation", "mailed_at"]
    Member.objects.bulk_update(edited, fields, batch_size=100)
    Member.objects.bulk_create(new, batch_size=100)
    teams.set_teams(club, wishes)
    return plan


def _change(student: Student, member: Member | None) -> Change:
    if member is None:
        return Change(student, None, {})
    is_kept = {
        "name": student.name == member.name,
        "email": student.email.casefold() == member.email.casefold(),
        "student_id": is_same_id(student.student_id, member.student_id)
        and len(student.student_id) <= len(member.student_id),
        "team": fold_name(student.team) == fold_name(_team_of(member)),
    }
    old = {field: getattr(member, field) for field in members.DETAIL_LENGTHS}
    old["team"] = _team_of(member)
    changed = (field for field in old if getattr(student, field) and not is_kept[field])
    return Change(student, member, {field: old[field] for field in changed})


def _team_of(member: Member | None) -> str:
    return member.team.name if member and member.team else ""


def _nameless(changes: list[Change], layout: Layout) -> list[tuple[int, str]]:
    """A list of bare addresses will do. Any other row with no name has probably slipped."""
    has_names = any(role.endswith("name") for role in layout.columns)
    return [
        (change.student.line, _("A new student needs a name."))
        for change in changes
        if not (change.member or change.student.name or (change.student.email and not has_names))
    ]


def _crowded(changes: list[Change], others: list[Member]) -> list[tuple[int, str]]:
    moving = [change for change in changes if not change.member or "team" in change.replaced]
    staying = [
        change.member for change in changes if change.member and "team" not in change.replaced
    ]
    sizes = Counter(fold_name(_team_of(member)) for member in (*others, *staying))
    found = []
    for student in (change.student for change in moving if change.student.team):
        sizes[fold_name(student.team)] += 1
        if sizes[fold_name(student.team)] == teams.MOST_IN_TEAM + 1:
            message = _("The team “%(name)s” would have more than %(limit)d members.")
            found.append(
                (student.line, message % {"name": student.team, "limit": teams.MOST_IN_TEAM})
            )
    return found
