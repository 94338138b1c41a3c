from datetime import timedelta
from decimal import Decimal

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.utils import timezone

from aloka.operations.backups import saving
from aloka.pages.common.game_count import count_games
from aloka_tournaments.bots import deleting, stored_sources
from aloka_tournaments.clubs import archiving, erasing, joining, leaving, teams
from aloka_tournaments.clubs.assignments import decisions, handing_in
from aloka_tournaments.clubs.assignments.counting import counted_submissions
from aloka_tournaments.clubs.assignments.grades import Gradebook, students_of
from aloka_tournaments.jobs import workers
from aloka_tournaments.matches import dispatch, results, slices
from aloka_tournaments.models import Match, SourceToCheck, Version
from aloka_tournaments.refusals import RefusedError, TooOftenError
from tests.support.assignments import (
    DAY,
    grade_of,
    hand_in,
    play_checks,
    set_assignment,
    student_loses,
    sweep,
    wait,
)
from tests.support.cast import always_draw
from tests.support.clubs import Course

HOUR = timedelta(hours=1)


def building(course):
    return course.version(course.student, "ant-bot", status="building", state="running")


def end_build(version, status):
    Version.objects.filter(pk=version.pk).update(status=status, state="done")
    sweep()


def is_stored(version):
    SourceToCheck.objects.update(noted_at=timezone.now() - DAY)
    stored_sources.drop_unused_sources()
    return default_storage.exists(stored_sources.path_of(version.digest))


def test_a_new_submission_cancels_the_teams_unfinished_one(course, cast):
    assignment = set_assignment(course)
    first = hand_in(assignment, course.student, course.ant)
    assert hand_in(assignment, course.teammate, course.ant) == first  # A double click.
    other = hand_in(assignment, course.classmate, course.bee)
    match = first.results.get().match

    second = hand_in(assignment, course.teammate, course.version(course.teammate, "other-ant"))
    play_checks(cast)

    match.refresh_from_db()
    assert (match.state, match.games.count()) == ("cancelled", 0)
    assert counted_submissions(assignment) == [other, second]
    assert grade_of(assignment, course.student).points == 5


@pytest.mark.parametrize("status", ["ready", "failed"])
def test_a_version_that_is_still_building_at_the_deadline_counts_if_it_builds(course, cast, status):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    version = building(course)
    hand_in(assignment, course.student, version)
    wait(assignment)
    assert grade_of(assignment, course.student).work.current.stage == "building"

    end_build(version, status)
    play_checks(cast)

    grade = grade_of(assignment, course.student)
    assert grade.work.submission.version == (version if status == "ready" else course.ant)
    assert (grade.points, grade.is_provisional, grade.days_late) == (5, False, 0)


def test_what_cannot_be_handed_in_is_refused_with_its_cause(course, cast):
    assignment, student = set_assignment(course), course.student
    refused = {
        "not one of your team": course.bee,
        "not made for this club": cast.version("public", owner=student),
        "another ruleset": course.version(student, "m", ruleset="mweso"),
        "does not work": course.version(student, "ant-bot", ready=False),
    }
    for cause, version in refused.items():
        with pytest.raises(RefusedError, match=cause):
            hand_in(assignment, student, version)
    with pytest.raises(RefusedError, match="Only the club’s members"):
        hand_in(assignment, cast.other, course.ant)
    wait(assignment)
    with pytest.raises(RefusedError, match="deadline has passed"):
        hand_in(assignment, student, course.ant)
    archiving.archive(course.club)
    with pytest.raises(RefusedError, match="archived"):
        hand_in(assignment, student, course.ant)
    assert not assignment.submissions.exists()


def test_the_deadline_counts_when_the_request_arrived(course):
    assignment = set_assignment(course)
    wait(assignment)

    late = handing_in.hand_in(assignment, course.student.pk, course.ant, at=assignment.deadline)

    assert late.results.get().is_final
    assert grade_of(assignment, course.student).days_late == 0


def test_a_team_has_one_hourly_limit(course, monkeypatch):
    monkeypatch.setattr(handing_in, "MOST_IN_AN_HOUR", 1)
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)

    with pytest.raises(TooOftenError, match="Try again in 60 minutes"):
        hand_in(assignment, course.teammate, course.version(course.student, "ant-bot"))
    hand_in(assignment, course.classmate, course.bee)


def test_late_work_loses_its_penalty_and_is_graded_when_no_more_can_come(course, cast):
    assignment = set_assignment(course, late_days=3, late_penalty=15)
    wait(assignment, 2 * DAY + HOUR)
    hand_in(assignment, course.student, course.ant)
    play_checks(cast)
    grade = grade_of(assignment, course.teammate)
    assert (grade.days_late, grade.points, grade.is_provisional) == (2, Decimal("3.5"), True)

    wait(assignment, 2 * DAY)
    play_checks(cast)
    assert grade_of(assignment, course.teammate).is_provisional is False
    with pytest.raises(RefusedError, match="deadline has passed"):
        hand_in(assignment, course.classmate, course.bee)

    excused = assignment.deadline + 2 * DAY
    decisions.extend(assignment, [course.member(course.student).pk], excused)
    grade = grade_of(assignment, course.teammate)
    assert (grade.days_late, grade.points, grade.is_provisional) == (0, 5, False)


def test_no_grade_is_played_while_late_work_can_still_replace_it(course, cast):
    assignment = set_assignment(course, late_days=2)
    submission = hand_in(assignment, course.student, course.ant)
    wait(assignment, 2 * DAY)
    play_checks(cast)
    assert not submission.results.filter(is_final=True).exists()
    assert grade_of(assignment, course.student).is_provisional

    newcomer = course.join("newcomer", "Ants")
    wait(assignment)
    play_checks(cast)
    grades = [grade_of(assignment, user) for user in (course.student, newcomer)]
    assert [grade.points for grade in grades] == [5, 0] and not grades[0].is_provisional


def test_a_mistyped_team_can_be_corrected(course):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    bees = hand_in(assignment, course.classmate, course.bee)
    newcomer = course.member(course.join("newcomer", "Ants"))

    teams.set_team(newcomer, "Bees")

    assert list(newcomer.submissions.all()) == [bees]


def test_removing_the_member_who_had_the_extension_leaves_the_teams_grade(course, cast):
    assignment = set_assignment(course)
    decisions.extend(assignment, [course.member(course.student).pk], assignment.deadline + DAY)
    wait(assignment, DAY + HOUR)
    hand_in(assignment, course.teammate, course.ant)
    wait(assignment)
    play_checks(cast)

    leaving.remove_member(course.member(course.student))

    grade = grade_of(assignment, course.teammate)
    assert (grade.points, grade.days_late, grade.is_provisional) == (5, 0, False)


def test_only_staff_can_put_a_grade_that_is_known_on_a_row_of_the_roster(course):
    assignment, stranger = set_assignment(course), course.join("second account")
    hand_in(assignment, stranger, course.version(stranger, "lucky"))
    row = course.club.members.create(name="Ama", student_id="007", invitation="code")
    wait(assignment)

    with pytest.raises(RefusedError, match="Ask the staff"):
        joining.join(stranger.pk, "code")
    assert joining.match_to_roster(course.member(stranger), row).submissions.exists()


def test_the_count_of_games_has_a_public_clubs_checks_only_for_those_who_see_them(cast):
    course = Course(cast, is_private=False)
    hand_in(set_assignment(course), course.student, course.ant)
    play_checks(cast)

    people = (None, course.classmate, course.teammate, course.teacher)
    assert [count_games(person) for person in people] == [0, 0, 2, 2]


def test_a_newcomer_shares_the_teams_work_only_before_the_deadline(course, cast):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    hand_in(assignment, course.classmate, course.bee)
    early = course.join("early", "Ants")
    teams.set_team(course.member(course.teammate), "Bees")
    wait(assignment)
    play_checks(cast, lambda s, n: "draw" if course.ant in (s, n) else student_loses(s, n))

    late = course.join("late", "Ants")

    people = (early, course.teammate, course.classmate, late)
    assert [grade_of(assignment, user).points for user in people] == [5, 5, 0, 0]
    assert grade_of(assignment, course.teammate).team_name == "Ants"


def test_work_done_alone_comes_into_a_new_team(course):
    assignment, alone, friend = set_assignment(course), course.join("alone"), course.join("friend")
    submission = hand_in(assignment, alone, course.version(alone, "solo"))

    teams.set_teams(course.club, [(course.member(user), "Pair") for user in (alone, friend)])

    assert grade_of(assignment, friend).work.submission == submission


def test_an_extension_is_for_the_team_that_did_the_work_and_not_for_a_later_one(course):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    bees = hand_in(assignment, course.classmate, course.bee)
    wait(assignment)
    teams.set_team(course.member(course.student), "Bees")
    decisions.extend(assignment, [course.member(course.student).pk], timezone.now() + DAY)

    again = hand_in(assignment, course.student, course.version(course.student, "ant-bot"))

    assert sorted(map(str, again.members.all())) == ["student", "teammate"]
    assert again.team_name == "Ants"
    assert counted_submissions(assignment) == [bees, again]
    with pytest.raises(RefusedError, match="deadline has passed"):
        hand_in(assignment, course.classmate, course.version(course.classmate, "bee-bot"))


def test_a_deleted_bot_is_still_graded_and_keeps_only_what_was_handed_in(course, cast):
    assignment, private = set_assignment(course), course.version(course.classmate, "bee-bot")
    hand_in(assignment, course.classmate, course.bee)
    leaving.leave(course.member(course.classmate))
    wait(assignment)

    match = Match.objects.get(check_result__is_final=True)
    dispatch.dispatch_others(workers.capacity())
    claim = cast.claim(match)
    assert slices.draw_up(claim).first.digest == course.bee.digest
    results.store_games(claim, cast.games(match, judge=always_draw))

    assert match.first.bot.is_deleted
    assert (is_stored(course.bee), is_stored(private)) == (True, False)
    assert saving._needed_uploads(apps) & {course.bee.digest, private.digest} == {course.bee.digest}
    grades = Gradebook(assignment).grades(students_of(course.club))
    assert [grade.points for grade in grades if str(grade.member) == "classmate"] == [5]


def test_closing_an_account_erases_the_source_and_leaves_the_grade(course, cast):
    assignment = set_assignment(course)
    submission = hand_in(assignment, course.classmate, course.bee)
    wait(assignment)
    play_checks(cast)
    deleting.delete_bot(course.bee.bot)
    assert is_stored(course.bee)

    deleting.close_account(course.classmate.pk)

    assert not is_stored(course.bee)
    decisions.grade_again(assignment)
    (grade,) = Gradebook(assignment).grades(submission.members.all())
    assert (grade.points, grade.is_provisional, grade.work.submission.has_source) == (
        5,
        False,
        False,
    )


def test_erasing_a_public_club_releases_the_sources_that_were_kept_for_it(cast):
    course = Course(cast, is_private=False)
    hand_in(set_assignment(course), course.student, course.ant)
    play_checks(cast)
    deleting.delete_bot(course.ant.bot)
    assert is_stored(course.ant)

    assert erasing.erase(course.club)

    assert not is_stored(course.ant)
    assert not Match.objects.exists()
