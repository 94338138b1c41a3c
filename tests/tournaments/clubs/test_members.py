import random
from collections import Counter

import pytest
from django.utils import timezone

from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.clubs import joining, leaving, life_cycle, members, teams
from aloka_tournaments.clubs.sharing import bots_of
from aloka_tournaments.models import Bot, Entry, Member
from aloka_tournaments.refusals import RefusedError


def roster_row(course, name="Ama Mensah", code="one-use", **fields):
    return course.club.members.create(name=name, invitation=code, **fields)


def bot_names(user):
    return sorted(bots_of(user.pk).values_list("name", flat=True))


def test_the_link_and_then_the_invitation_make_one_member(course, cast):
    row = roster_row(course, student_id="007")
    teams.set_team(row, "Bees")
    life_cycle.set_join_link(course.club, True)

    joining.join(cast.other.pk, course.club.join_code)
    joining.join(cast.other.pk, course.club.join_code)
    joining.join(cast.other.pk, "one-use")

    member = course.member(cast.other)
    assert (member, member.student_id, member.team.name) == (row, "007", "Bees")
    assert member.invitation is None
    with pytest.raises(RefusedError, match="has been used"):
        joining.join(cast.organiser.pk, "one-use")


def test_matching_keeps_the_team_and_the_work_handed_in(course):
    row = roster_row(course)
    teams.set_team(row, "Cicadas")
    assignment = course.club.assignments.create(name="Search", deadline=timezone.now())
    work = assignment.submissions.create(version=course.ant, at=timezone.now())
    work.credits.create(member=course.member(course.student))
    assignment.extensions.create(member=course.member(course.student), deadline=timezone.now())
    granted = assignment.extensions.create(member=row, deadline=timezone.now())

    joining.match_to_roster(course.member(course.student), row)

    assert course.member(course.student).name == "Ama Mensah"
    assert bot_names(course.teammate) == ["ant-bot"]
    assert (list(work.members.all()), assignment.extensions.get()) == ([row], granted)
    assert not course.club.teams.filter(name="Cicadas").exists()
    with pytest.raises(RefusedError, match="already taken"):
        joining.match_to_roster(course.member(course.classmate), row)


def test_staff_and_people_on_the_roster_do_not_use_up_an_invitation(course):
    roster_row(course)
    listed = course.join("listed", name="Kofi")

    for user in (course.teacher, listed):
        with pytest.raises(RefusedError, match="somebody else"):
            joining.join(user.pk, "one-use")
    assert joining.find_offer("one-use")


def test_a_renewed_link_replaces_the_old_one(course):
    life_cycle.set_join_link(course.club, True)
    old = course.club.join_code
    life_cycle.set_join_link(course.club, True)
    new = course.club.join_code
    assert (joining.find_offer(old), joining.find_offer(new).club) == (None, course.club)

    life_cycle.set_join_link(course.club, False)
    assert [joining.find_offer(code) for code in (new, "", "\0")] == [None] * 3


def test_a_full_club_takes_nobody_but_those_on_its_roster(course, cast, monkeypatch):
    roster_row(course)
    monkeypatch.setattr(members, "MOST_MEMBERS", 5)

    with pytest.raises(RefusedError, match="at most 5 members"):
        members.add_member(course.club, cast.other.pk)
    assert joining.join(cast.other.pk, "one-use").user == cast.other


def test_the_last_of_the_staff_stays(course):
    teacher = course.member(course.teacher)
    roster_row(course, is_staff=True)  # Not joined, so no help.
    for step in (
        leaving.leave,
        leaving.remove_member,
        lambda member: members.edit_member(member, is_staff=False),
    ):
        with pytest.raises(RefusedError, match="needs staff"):
            step(teacher)

    members.add_member(course.club, course.student.pk, is_staff=True)
    leaving.leave(teacher)
    assert not course.teacher.memberships.exists()
    assert course.member(course.student).team.name == "Ants"


def test_a_student_id_is_given_once(course):
    roster_row(course, student_id="007")
    with pytest.raises(RefusedError, match="student id"):
        members.edit_member(course.member(course.student), student_id=" 007 ")


def test_a_bot_changes_team_with_its_maker(course):
    teams.set_team(course.member(course.student), " BEES ")

    assert bot_names(course.teammate) == []
    assert bot_names(course.classmate) == ["ant-bot", "bee-bot"]


def test_full_teams_can_swap_and_a_refusal_moves_nobody(course, monkeypatch):
    monkeypatch.setattr(teams, "MOST_IN_TEAM", 2)
    student, classmate = course.member(course.student), course.member(course.classmate)

    with pytest.raises(RefusedError, match="“Ants” would have more than 2"):
        teams.set_teams(course.club, [(classmate, "ants")])
    assert course.member(course.classmate).team.name == "Bees"

    teams.set_teams(course.club, [(classmate, "Ants"), (student, "Bees")])
    assert bot_names(course.teammate) == ["bee-bot"]


def test_random_teams_are_even_and_leave_staff_and_other_teams_alone(course):
    Member.objects.bulk_create(Member(club=course.club, name=f"{n}") for n in range(61))
    teams.set_team(course.member(course.classmate), "team 1")

    assert teams.draw_teams(course.club, 3, random.Random(1)) == 21

    sizes = Counter(course.club.members.values_list("team__name", flat=True))
    assert [sizes.pop(name) for name in (None, "Ants", "team 1")] == [1, 2, 1]
    assert Counter(sizes.values()) == {3: 19, 2: 2}


@pytest.mark.parametrize(
    "go", [leaving.leave, leaving.remove_member, lambda member: close_account(member.user_id)]
)
def test_bots_pass_to_a_teammate_or_are_deleted(course, cast, go):
    cast.version("ant-bot", owner=course.teammate)
    event = cast.play(cast.tournament(2))
    event.entries.create(bot=course.ant.bot, bot_name="ant-bot", owner_name="student")

    go(course.member(course.student))
    go(course.member(course.classmate))

    assert bot_names(course.teammate) == ["ant-bot", "ant-bot-2"]
    assert Bot.objects.get(name="ant-bot-2").active_version == course.ant
    assert Entry.objects.get(bot=course.ant.bot).owner_name == "teammate"
    assert Bot.objects.get(name="bee-bot").is_deleted
    assert course.club.members.count() == 2
    assert [team.name for team in course.club.teams.all()] == ["Ants"]


def test_leaving_keeps_the_rosters_row_and_the_bots_outside_the_club(course, cast):
    row = members.edit_member(course.member(course.classmate), name="Kofi")
    cast.version("hobby", owner=course.classmate)

    leaving.leave(row)

    row.refresh_from_db()
    assert (row.name, row.user, row.joined_at) == ("Kofi", None, None)
    assert bot_names(course.classmate) == ["hobby"]


def test_leaving_does_not_erase_a_grade(course):
    member = course.member(course.classmate)
    assignment = course.club.assignments.create(name="Search", deadline=timezone.now())
    work = assignment.submissions.create(version=course.bee, at=timezone.now())
    work.credits.create(member=member)

    leaving.leave(member)

    assert list(work.members.values_list("name", "user")) == [("classmate", None)]
