import io

import pytest
from django.utils import timezone

from aloka_tournaments.clubs import members
from aloka_tournaments.clubs.rosters.importing import import_file
from aloka_tournaments.refusals import RefusedError
from tests.support.clubs import Course

HEADER = "Name,Email,ID,Team\n"
FIRST = (
    "Aïcha Diallo,aicha@example.org,007,Lions\nKofi Mensah,kofi@example.org,,Lions\nYaw Osei,,,\n"
)


@pytest.fixture
def course(cast):
    course = Course(cast)
    assert send(course, FIRST) == (3, 0)
    return course


def send(course, rows, header=HEADER):
    plan = import_file(course.club, io.BytesIO((header + rows).encode()))
    return plan.added, plan.updated


def people(course, *more):
    rows = course.club.members.exclude(user=course.teacher).order_by("pk")
    return list(rows.values_list("name", "email", "student_id", "team__name", *more))


def test_importing_again_changes_nothing(course):
    before = people(course, "invitation")
    assert len({row[-1] for row in before} - {None}) == 3

    assert send(course, FIRST) == (0, 0)
    assert send(course, "Aïcha Diallo,AICHA@example.org,7,lions\n,kofi@example.org,,\n") == (0, 0)
    assert send(course, "Kofi Mensah\n", header="Nom\n") == (0, 0)
    assert people(course, "invitation") == before


def test_a_student_is_found_by_id_then_address_then_name(course):
    rows = "Aïcha Sow,sow@example.org,007,\n"
    rows += 'K. Mensah,kofi@example.org,8,Owls\n"OSEI, Yaw",,9,\nEfua,,,\n'

    assert send(course, rows) == (1, 3)
    assert people(course) == [
        ("Aïcha Sow", "sow@example.org", "007", "Lions"),
        ("K. Mensah", "kofi@example.org", "8", "Owls"),
        ("OSEI, Yaw", "", "9", None),
        ("Efua", "", "", None),
    ]


def test_namesakes_stay_apart(course):
    rows = "Aïcha Diallo,,8,\nKofi Mensah,kofi2@example.org,,\nKofi Mensah,kofi@example.org,,\n"
    assert send(course, rows) == (2, 0)
    assert send(course, rows) == (0, 0)
    with pytest.raises(RefusedError, match="Line 2: Several people"):
        send(course, "Kofi Mensah,,,Owls\n")


def test_two_students_can_swap_addresses(course):
    send(course, "Kofi Mensah,kofi@example.org,8,\n")
    assert send(course, ",kofi@example.org,007,\n,aicha@example.org,8,\n") == (0, 2)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,,1,\nB,,1,\n", "Line 4: Line 3 has the same student id"),
        ("A,a@example.org,,\nB,A@example.org,,\n", "Line 4: Line 3 has the same e-mail"),
        ("A,,,\nA,,,\n", "Line 4: Line 3 has the same name"),
        ("A,aicha@example.org,8,\n", "Line 3: The address aicha@example.org belongs"),
        ("Aïcha Diallo,kofi@example.org,007,\n", "Line 3: The address kofi@example.org belongs"),
        ("Kofi Mensah,new@example.org,,\n", "Line 3: “Kofi Mensah” is already a member"),
        (",new@example.org,8,\nB,b,,\n", "Line 3: A new student needs a name.\nLine 4: “b”"),
        ("".join(f"S{n},,,Lions\n" for n in range(9)), "Line 11: The team “Lions”"),
    ],
)
def test_one_wrong_row_imports_nothing(course, rows, cause):
    before = people(course)
    with pytest.raises(RefusedError, match=cause):
        send(course, "Efua,,99,Owls\n" + rows)
    assert people(course) == before
    assert course.club.teams.count() == 1


def test_staff_and_accounts_are_kept(course):
    user = course.join("ta", name="Abena", student_id="5", is_staff=True)

    assert send(course, "Abena Owusu,,5,\n") == (0, 1)
    member = course.member(user)
    assert (member.name, member.is_staff, member.invitation) == ("Abena Owusu", True, None)


def test_the_address_of_an_account_claims_no_place(course, cast):
    user = cast.user("Efua", email="efua@example.org")
    members.add_member(course.club, user.pk)

    assert send(course, "Efua,efua@example.org,,\n") == (1, 0)
    assert course.club.members.get(email="efua@example.org").user is None


def test_a_full_or_archived_club_takes_no_roster(course, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 5)
    with pytest.raises(RefusedError, match="at most 5 members"):
        send(course, "A,,,\nB,,,\n")
    course.club.archived_at = timezone.now()
    with pytest.raises(RefusedError, match="archived"):
        send(course, "A,,,\n")
