"""Which member each student of a roster is: by student id, else by e-mail, else by name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_accents, fold_name
from aloka_tournaments.clubs.rosters.students import Student
from aloka_tournaments.models import Member

Person = Student | Member
P = TypeVar("P", Student, Member)


def match(
    students: list[Student], members: list[Member]
) -> tuple[dict[int, Member], dict[int, str]]:
    """By line: the member that a student already is, and the reason why it cannot be told."""
    problems = dict(_repeats(students))
    matched: dict[int, Member] = {}
    for key in (_id, _email, _name):
        taken = {member.pk for member in matched.values()}
        free = _grouped((member for member in members if member.pk not in taken), key)
        left = (each for each in students if each.line not in matched and each.line not in problems)
        for value, alike in _grouped(left, key).items():
            for student in alike:
                fits = [each for each in free.get(value, ()) if not _ids_differ(student, each)]
                if not fits:
                    continue
                if len(fits) > 1 or not _is_only_one(student, alike, fits[0]):
                    problems[student.line] = _(
                        "Several people are called “%(name)s”. Give a student id or an e-mail "
                        "address that tells them apart."
                    ) % {"name": student.name or student.email}
                elif key is _name and _has_other_address(student, fits[0]):
                    problems[student.line] = _(
                        "“%(name)s” is already a member, with the address %(email)s. If this is "
                        "the same person, change the address under Members. If not, list both."
                    ) % {"name": fits[0].name, "email": fits[0].email}
                else:
                    matched[student.line] = fits[0]
    return matched, dict(_taken_addresses(students, members, matched)) | problems


def is_same_id(one: str, other: str) -> bool:
    """A spreadsheet drops leading zeros when it saves a list again."""
    return fold_name(one).lstrip("0") == fold_name(other).lstrip("0")


def _repeats(students: list[Student]) -> Iterator[tuple[int, str]]:
    for key, sentence in (
        (_email, _("Line %(line)d has the same e-mail address.")),
        (_id, _("Line %(line)d has the same student id.")),
    ):
        for first, *others in _grouped(students, key).values():
            yield from ((other.line, sentence % {"line": first.line}) for other in others)
    sentence = _("Line %(line)d has the same name. Add a student id or an e-mail address.")
    for alike in _grouped(students, _name).values():
        for student in alike if len(alike) > 1 else ():
            if not (student.student_id or student.email):
                other = alike[1] if student is alike[0] else alike[0]
                yield student.line, sentence % {"line": other.line}


def _taken_addresses(
    students: list[Student], members: list[Member], matched: dict[int, Member]
) -> Iterator[tuple[int, str]]:
    """Two members may swap addresses, but may not end with the same one."""
    readdressed = {
        matched[each.line].pk for each in students if each.email and each.line in matched
    }
    holders = _grouped((member for member in members if member.pk not in readdressed), _email)
    for student in students:
        own = matched.get(student.line)
        if (others := holders.get(_email(student))) and not (
            own and _email(own) == _email(student)
        ):
            message = _("The address %(email)s belongs to another member, “%(name)s”.")
            yield student.line, message % {"email": student.email, "name": others[0]}


def _is_only_one(student: Student, alike: list[Student], member: Member) -> bool:
    return all(other is student or _ids_differ(other, member) for other in alike)


def _ids_differ(student: Student, member: Member) -> bool:
    have_ids = student.student_id and member.student_id
    return bool(have_ids) and not is_same_id(student.student_id, member.student_id)


def _has_other_address(student: Student, member: Member) -> bool:
    """With no id to say that it is the same person."""
    have_ids = student.student_id and member.student_id
    return bool(student.email and member.email and not have_ids)


def _grouped(people: Iterable[P], key: Callable[[Person], str]) -> dict[str, list[P]]:
    groups = defaultdict(list)
    for person in people:
        if value := key(person):
            groups[value].append(person)
    return dict(groups)


def _id(person: Person) -> str:
    return fold_name(person.student_id)


def _email(person: Person) -> str:
    """The roster's, never that of an account: nobody has verified those."""
    return person.email.casefold()


def _name(person: Person) -> str:
    """The same for "DIALLO, Aïcha" and "Aicha Diallo"."""
    return " ".join(sorted(re.split(r"[\s,.'’-]+", fold_accents(person.name)))).strip()
