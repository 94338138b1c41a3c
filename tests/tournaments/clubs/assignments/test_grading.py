from dataclasses import replace

import pytest
from django.utils import timezone

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots import deleting
from aloka_tournaments.clubs import archiving
from aloka_tournaments.clubs.assignments import decisions, setting_up
from aloka_tournaments.clubs.assignments.terms import CheckTerms, Terms
from aloka_tournaments.jobs import leases, recovery, workers
from aloka_tournaments.matches import challenges, check_turns, dispatch, results, slices
from aloka_tournaments.models import CheckResult, Game, Match, Scale, Slice, Tally
from aloka_tournaments.refusals import RefusedError
from tests.support.assignments import (
    DAY,
    grade_of,
    hand_in,
    play_checks,
    set_assignment,
    student_loses,
    wait,
)


def standing(assignment, user):
    grade = grade_of(assignment, user)
    return grade.points, grade.is_provisional


def graded_seed(submission):
    return submission.results.get(is_final=True).match.seed


def edit(assignment, **changes):
    """Of its first check."""
    terms = Terms.of(assignment)
    checks = [replace(terms.checks[0], **changes), *terms.checks[1:]]
    setting_up.edit_assignment(assignment, replace(terms, checks=checks))


def test_practice_is_provisional_and_the_grade_is_played_on_a_seed_drawn_later(course, cast):
    assignment = set_assignment(course)
    course.ant.dialect = "codingame"
    course.ant.save()
    ants = hand_in(assignment, course.student, course.ant)
    bees = hand_in(assignment, course.classmate, course.bee)
    revisions = list(Scale.objects.values_list("ruleset", "revision", "games"))
    play_checks(cast)
    assert standing(assignment, course.teammate) == (5, True)
    assert not assignment.seeds.exists()

    wait(assignment)
    assert standing(assignment, course.teammate) == (5, True)
    play_checks(cast, student_loses)

    assert standing(assignment, course.teammate) == (0, False)
    assert graded_seed(ants) == graded_seed(bees) != ants.results.get(is_final=False).match.seed
    terms = Match.objects.values_list("fresh", "adjudicate", "opening_plies", "private_club")
    assert set(terms) == {(True, False, 8, course.club.pk)}
    assert set(Game.objects.values_list("graded_bot", "private_club", "fingerprint")) == {
        (version.bot_id, course.club.pk, None) for version in (course.ant, course.bee)
    }
    assert not Tally.objects.exists()
    assert list(Scale.objects.values_list("ruleset", "revision", "games")) == revisions


def test_a_team_with_an_extension_gets_openings_that_no_classmate_has_seen(course, cast):
    assignment = set_assignment(course)
    ants = hand_in(assignment, course.student, course.ant)
    bees = hand_in(assignment, course.classmate, course.bee)
    wait(assignment)
    play_checks(cast)

    decisions.extend(assignment, [course.member(course.teammate).pk], timezone.now() + DAY)
    assert standing(assignment, course.student)[1] is True
    assert not ants.results.filter(is_final=True).exists()
    second = hand_in(assignment, course.student, course.version(course.student, "ant-bot"))
    wait(assignment)

    assert graded_seed(second) != graded_seed(bees)
    assert standing(assignment, course.classmate) == (5, False)


def test_grading_again_keeps_the_openings_unless_asked_and_keeps_changed_grades(course, cast):
    assignment = set_assignment(course)
    ants = hand_in(assignment, course.student, course.ant)
    with pytest.raises(RefusedError, match="No grade has been played"):
        decisions.grade_again(assignment)
    wait(assignment)
    play_checks(cast)
    seed, teammate = graded_seed(ants), [course.member(course.teammate).pk]
    decisions.change_grade(assignment, teammate, "4,5", "Oral exam", course.teacher.pk)

    decisions.grade_again(assignment)
    play_checks(cast, student_loses)

    assert graded_seed(ants) == seed
    assert standing(assignment, course.student) == (0, False)
    assert standing(assignment, course.teammate) == (4.5, False)
    decisions.grade_again(assignment, new_openings=True)
    assert graded_seed(ants) != seed
    with pytest.raises(RefusedError, match="Give a reason"):
        decisions.change_grade(assignment, teammate, None, " ", course.teacher.pk)
    decisions.change_grade(assignment, teammate, None, "A mistake", course.teacher.pk)
    grade = grade_of(assignment, course.teammate)
    assert (grade.points, [each.reason for each in grade.changes]) == (
        0,
        ["Oral exam", "A mistake"],
    )


def test_teams_take_turns_and_go_ahead_of_tests(course, cast):
    checks = [CheckTerms("house:greedy", 4, 0.5, 1)] * 5
    assignment = set_assignment(course, checks=checks)
    hand_in(assignment, course.student, course.ant)
    dispatch.dispatch_others(workers.capacity())
    hand_in(assignment, course.classmate, course.bee)
    challenges.challenge(cast.owner.pk, cast.version(), cast.version(), sprt="0,10")

    queued = Match.objects.filter(kind="check", state="queued")
    for match in queued.order_by("pk")[:2]:
        cast.play_slice(match, pairs=1)

    assert (
        sorted(queued.values_list("first", flat=True)) == [course.ant.pk] * 2 + [course.bee.pk] * 2
    )
    assert not Slice.objects.exists()


def test_a_starved_pair_is_played_again_and_in_the_end_goes_to_staff(course, cast):
    assignment = set_assignment(course, checks=[CheckTerms("house:greedy", 4, 0.5, 5)])
    hand_in(assignment, course.student, course.ant)
    wait(assignment)
    dispatch.dispatch_others(workers.capacity())
    match = Match.objects.get(check_result__is_final=True)
    games = cast.games(match, judge=student_loses)
    games[3].record.starved = True

    cast.store(match, games)
    assert match.games.count() == 2
    tries = 0
    while match.refresh_from_db() or match.state == "queued":
        tries += 1
        claim = cast.claim(match)
        slices.draw_up(claim)
        with pytest.raises(SandboxFaultError) as fault:
            results.store_games(claim, games[2:])
        leases.retry_later(claim.job, claim.row(), str(fault.value), pause=0)
        Match.objects.filter(state="stalled").update(due_at=timezone.now() - DAY)
        recovery.recover(Match, workers.capacity())

    assert (tries, match.games.count()) == (check_turns.MOST_TRIES, 2)
    grade = grade_of(assignment, course.student)
    assert (grade.work.current.stage, grade.is_provisional) == ("held", True)
    decisions.play_held_again(assignment)
    play_checks(cast)
    assert match.games.count() == 4
    assert standing(assignment, course.student) == (5, False)


def test_a_deleted_opponent_costs_no_point_and_staff_settle_or_replace_it(course, cast):
    rival = course.version(course.teacher, "reference")
    assignment = set_assignment(course, checks=[CheckTerms(rival.pk, 2, 0.5, 5)])
    ants = hand_in(assignment, course.student, course.ant)
    hand_in(assignment, course.classmate, course.bee)
    deleting.delete_bot(rival.bot)
    assert grade_of(assignment, course.student).work.current.stage == "held"
    wait(assignment)
    assert grade_of(assignment, course.classmate).work.current.stage == "held"

    result = ants.results.get()
    decisions.settle(assignment, result.pk, True, "Our fault")
    assert standing(assignment, course.student) == (5, False)
    assert standing(assignment, course.classmate) == (0, True)
    with pytest.raises(RefusedError, match="no longer waits"):
        decisions.settle(assignment, result.pk, False, "Twice")

    edit(assignment, opponent="house:random")
    play_checks(cast)
    assert standing(assignment, course.classmate) == (5, False)


def test_a_new_pass_mark_recounts_and_a_new_number_of_games_replays(course, cast):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    play_checks(cast, lambda *_: "draw")
    edit(assignment)
    assert assignment.checks_changed_at is None

    edit(assignment, pass_mark=0.6, points=7)
    assert (grade_of(assignment, course.student).has_failed_a_check, Match.objects.count()) == (
        True,
        1,
    )
    assert assignment.checks_changed_at is not None
    edit(assignment, games=4)
    play_checks(cast)

    assert standing(assignment, course.student) == (7, True)
    assert CheckResult.objects.get().match.games.count() == 4
    mweso = replace(Terms.of(assignment), ruleset="mweso", checks=[CheckTerms("random", 2, 1, 1)])
    with pytest.raises(RefusedError, match="ruleset cannot change"):
        setting_up.edit_assignment(assignment, mweso)
    with pytest.raises(RefusedError, match="cannot be deleted"):
        setting_up.delete_assignment(assignment)


def test_a_copy_is_hidden_a_year_later_and_takes_only_the_copiers_own_opponents(course):
    rival = course.version(course.teacher, "reference")
    opponents = ("house:greedy", rival.pk, course.bee.pk)
    old = set_assignment(course, checks=[CheckTerms(each, 2, 0.5, 1) for each in opponents])
    hand_in(old, course.student, course.ant)

    copy = archiving.copy_club(course.club, course.teacher.pk, "Next year")

    new = copy.assignments.get()
    assert (new.is_published, new.deadline - old.deadline) == (False, 364 * DAY)
    assert (new.submissions.count(), new.practice_seed == old.practice_seed) == (0, False)
    house, own, students = (check.opponent for check in new.checks.all())
    assert (house.bot.name, own.bot.club, own.digest) == ("house:greedy", copy, rival.digest)
    assert students is None
    with pytest.raises(RefusedError, match="Check 3: Choose an opponent"):
        setting_up.edit_assignment(new, replace(Terms.of(new), is_published=True))
