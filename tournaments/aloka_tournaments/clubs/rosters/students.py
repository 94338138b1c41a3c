"""The students in a table, and what is wrong with its rows."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_accents
from aloka_tournaments.clubs.members import DETAIL_LENGTHS
from aloka_tournaments.clubs.rosters import cells
from aloka_tournaments.clubs.rosters.layout import Layout, header_of
from aloka_tournaments.clubs.rosters.tables import Table
from aloka_tournaments.clubs.teams import NAME_LENGTH
from aloka_tournaments.refusals import RefusedError
from aloka_tournaments.stored_text import clean_name

_FOOTER = re.compile(
    r"#(?!\d)|(totals?|count:?$|effectif|nombre|number of"
    r"|\d+ (students|etudiants|eleves|rows|records)"
    r"|overall average|moyenne|average|points possible|page \d|generated|exported|printed"
    r"|(edite|imprime|exporte|genere) le|source ?:|notes? ?:|end of|fin de)\b"
)


@dataclass(frozen=True)
class Student:
    line: int
    name: str
    email: str
    student_id: str
    team: str


@dataclass
class Roster:
    students: list[Student] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    """Each with its line."""
    skipped: list[int] = field(default_factory=list)
    """The lines of totals, repeated headers and repeated students."""


def read_students(table: Table, layout: Layout) -> Roster:
    roster = Roster()
    header = header_of(table, layout.header_line)
    seen: set[Student] = set()
    for line, row in table.rows:
        if line <= layout.header_line:
            continue
        found = {role: row[n] if n < len(row) else "" for role, n in layout.columns.items()}
        is_rule = not any(map(str.isalnum, "".join(row)))
        if row == header or is_rule or _is_footer(row, found):
            roster.skipped.append(line)
            continue
        try:
            if header and any(row[len(header) :]):
                raise RefusedError(
                    _(
                        "It has more cells than the header. Put quotation marks around a cell "
                        "that holds the separator."
                    )
                )
            student = _student(found, table)
        except RefusedError as refusal:
            roster.problems.append((line, str(refusal)))
            continue
        # Two rows with only a name may well be two people.
        if student in seen and (student.email or student.student_id):
            roster.skipped.append(line)
        else:
            seen.add(student)
            roster.students.append(replace(student, line=line))
    return roster


def _is_footer(row: list[str], found: dict[str, str]) -> bool:
    """Such as "Total;60". A student whose row starts like that has other words in it."""
    first = next(filter(None, row))
    words = [cell for cell in found.values() if cell != first and any(map(str.isalpha, cell))]
    return not words and "@" not in first and bool(_FOOTER.match(fold_accents(first)))


def _student(found: dict[str, str], table: Table) -> Student:
    parts = [cells.read_text(found.get(role, "")) for role in ("first_name", "last_name")]
    name = cells.read_text(found.get("name", "")) or " ".join(parts)
    student_id = found.get("student_id", "")
    student = Student(
        line=0,
        name=_checked(name, DETAIL_LENGTHS["name"], _("Name")),
        email=_checked(
            cells.read_email(found.get("email", "")), DETAIL_LENGTHS["email"], _("E-mail")
        ),
        student_id=_checked(
            cells.read_student_id(table.padded.get(student_id, student_id)),
            DETAIL_LENGTHS["student_id"],
            _("Student id"),
        ),
        team=_checked(cells.read_team(found.get("team", "")), NAME_LENGTH, _("Team")),
    )
    if not (student.name or student.email or student.student_id):
        raise RefusedError(_("It has no name, e-mail address or student id."))
    return student


def _checked(text: str, longest: int, column: str) -> str:
    if len(text) > longest:
        message = _("“%(column)s” may have at most %(limit)d characters.")
        raise RefusedError(message % {"column": column, "limit": longest})
    return clean_name(text, longest) if text.strip() else ""
