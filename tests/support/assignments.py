"""Assignments of a `Course`, with made-up games."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from aloka_tournaments.clubs.assignments import grading, handing_in, setting_up
from aloka_tournaments.clubs.assignments.grades import Gradebook
from aloka_tournaments.clubs.assignments.terms import CheckTerms, Terms
from aloka_tournaments.jobs import workers
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Match

DAY = timedelta(days=1)


def set_assignment(course, **terms):
    """By default it is due in a day, with one check: half of 2 games, for 5 points."""
    usual = {
        "name": "Beat the house",
        "ruleset": "awale",
        "deadline": timezone.now() + DAY,
        "checks": [CheckTerms("house:greedy", 2, 0.5, 5)],
    }
    return setting_up.create_assignment(course.club, Terms(**usual | terms))


def hand_in(assignment, user, version):
    return handing_in.hand_in(assignment, user.pk, version)


def student_wins(south, north):
    return "N" if south.bot.is_house else "S"


def student_loses(south, north):
    return "S" if south.bot.is_house else "N"


def play_checks(cast, judge=student_wins, **record):
    """All that wait, to their end."""
    dispatch.dispatch_others(workers.capacity())
    while match := Match.objects.filter(kind="check", state="queued").order_by("pk").first():
        cast.play_slice(match, judge=judge, **record)


def wait(assignment, time=DAY):
    """As if that time had passed, and the sweep had come by."""
    type(assignment).objects.filter(pk=assignment.pk).update(
        deadline=F("deadline") - time, next_closing=F("next_closing") - time
    )
    assignment.submissions.update(at=F("at") - time)
    assignment.extensions.update(deadline=F("deadline") - time)
    assignment.seeds.update(drawn_at=F("drawn_at") - time)
    sweep()
    assignment.refresh_from_db()


def sweep():
    for pk in grading.due_assignments():
        grading.catch_up(pk)


def grade_of(assignment, user):
    return Gradebook(assignment).grades([assignment.club.members.get(user=user)])[0]
