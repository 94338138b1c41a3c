import pytest
from django.apps import apps
from django.utils import timezone

from aloka_tournaments.clubs import archiving, erasing, joining, leaving, life_cycle, members, teams
from aloka_tournaments.events import starting
from aloka_tournaments.events.entrants import disqualifying
from aloka_tournaments.events.front_pages import Time, write_front_page
from aloka_tournaments.events.setting_up import create_tournament
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import (
    Bot,
    Club,
    Game,
    Match,
    Notification,
    Rating,
    SourceToCheck,
    Tournament,
)
from aloka_tournaments.moderation import helpers
from aloka_tournaments.notifications.announcing import announce
from aloka_tournaments.refusals import RefusedError
from tests.support.clubs import Course


def every_row():
    models = apps.get_app_config("tournaments").get_models()
    kept = (model for model in models if model is not SourceToCheck)
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in kept}


def set_assignment(course):
    terms = {"ruleset": "awale", "time_control": "100ms", "deadline": timezone.now()}
    return course.club.assignments.create(name="Search", **terms)


def test_an_archived_club_rests_until_it_is_reopened(course, cast):
    life_cycle.set_join_link(course.club, True)
    event, outside = course.tournament(), cast.tournament(2)
    challenge = challenges.challenge(course.student.pk, course.ant, course.bee, 2)
    student = course.member(course.student)

    archiving.archive(course.club)

    for row in (event, outside, challenge):
        row.refresh_from_db()
    assert (event.status, outside.status) == ("cancelled", "running")
    assert challenge.state == Match.State.CANCELLED
    assert joining.find_offer(course.club.join_code) is None
    for change in (
        lambda: members.add_member(course.club, cast.other.pk),
        lambda: members.edit_member(student, name="Ama"),
        lambda: teams.set_team(student, "Bees"),
        lambda: leaving.remove_member(student),
        lambda: life_cycle.edit_club(course.club, "Other", ""),
        lambda: life_cycle.set_join_link(course.club, False),
    ):
        with pytest.raises(RefusedError, match="archived"):
            change()

    archiving.reopen(course.club)
    assert joining.join(cast.other.pk, course.club.join_code).club == course.club


def test_a_copy_has_none_of_the_people(course, cast):
    life_cycle.edit_club(course.club, "2026", "Search and learning.")
    life_cycle.set_join_link(course.club, True)
    set_assignment(course)
    archiving.archive(course.club)

    copy = archiving.copy_club(course.club, cast.organiser.pk, "2027")

    assert (copy.description, copy.is_private) == ("Search and learning.", True)
    assert (copy.copied_from, copy.join_code, copy.archived_at) == (course.club, None, None)
    assert list(copy.members.values_list("user", "is_staff")) == [(cast.organiser.pk, True)]
    assert [each.name for each in copy.assignments.all()] == ["Search"]
    assert not copy.bots.exists()


def test_erasing_a_private_club_in_small_steps_leaves_the_site_as_it_was(cast, monkeypatch):
    public = cast.version()
    cast.play(cast.tournament([public, cast.version()]))
    other_year = Course(cast, "Another", prefix="x-").fill()
    cast.play(other_year.tournament())
    before = every_row()

    course = Course(cast).fill()
    cast.play(course.tournament(games_per_match=6))
    cast.play_slice(challenges.challenge(course.student.pk, course.ant, public, 2))
    refitting.refit(course.ant.bot.scale)
    work = set_assignment(course).submissions.create(version=course.ant, at=timezone.now())
    work.credits.create(member=course.member(course.student))
    course.tournament()
    assert Rating.objects.filter(version=course.ant).exists()
    # Playing in the club has also sent other ladders' waiting matches to the queue.
    others = Match.objects.filter(pk__in=[match["id"] for match in before["Match"]])
    before["Match"] = list(others.order_by("pk").values())
    SourceToCheck.objects.all().delete()
    monkeypatch.setattr(erasing, "ROWS_AT_ONCE", 2)

    interruptions = 0
    while not erasing.erase(course.club, seconds=0):
        interruptions += 1

    assert interruptions > 8
    assert every_row() == before
    noted = set(SourceToCheck.objects.values_list("digest", flat=True))
    assert noted == {course.ant.digest, course.bee.digest}


@pytest.mark.parametrize("is_private", [True, False])
def test_a_club_with_a_whole_contest_can_be_erased(cast, is_private):
    announce()
    course = Course(cast, is_private=is_private).fill()
    heats, teacher = cast.play(course.tournament()), course.teacher.pk
    terms = Terms(
        "Final", format="single-elimination", previous_id=heats.pk, advance=2, hidden=True
    )
    final = cast.play(starting.start(create_tournament(teacher, terms, club=course.club)))
    write_front_page(heats, rules="Be fair.", times=[Time("Ceremony", timezone.now())])
    helpers.add_helper(final, course.teammate.pk, teacher)
    disqualifying.disqualify(heats.entries.first(), "Copied", by=teacher)
    announce()
    assert final.matches.filter(is_hidden=True).exists()
    assert {each.kind for each in Notification.objects.all()} == {"start", "result", "moderation"}

    assert erasing.erase(course.club)

    left = {name for name, rows in every_row().items() if rows}
    contest = {"Tournament", "Entry", "Game", "FrontPage", "AnnouncedTime", "LogLine"}
    assert not left & {"Club", "Member", "Fault"}
    if is_private:
        assert not left & {*contest, "Notification", "Bot", "FormerVersion"}
    else:
        assert contest <= left
        assert not Tournament.objects.get(pk=final.pk).shown_games.exists()


def test_a_public_clubs_games_stay_for_their_opponents(cast):
    course = Course(cast, is_private=False).fill()
    played = cast.play(course.tournament())
    course.tournament(start=False)
    games = list(Game.objects.values())

    assert erasing.erase(course.club)

    assert not Club.objects.exists()
    assert games
    assert list(Game.objects.values()) == games
    assert list(Tournament.objects.all()) == [played]
    assert list(Bot.objects.values_list("is_deleted", flat=True)) == [True, True]


def test_erasing_a_year_keeps_the_years_around_it_linked(cast):
    first = Club.objects.create(name="2025")
    second = Club.objects.create(name="2026", copied_from=first)
    third = Club.objects.create(name="2027", copied_from=second)

    assert erasing.erase(second)

    third.refresh_from_db()
    assert third.copied_from == first
