from datetime import timedelta

import pytest
from django.utils import timezone

from aloka.accounts.models import User
from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import uploads
from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.clubs import erasing, leaving
from aloka_tournaments.clubs.assignments import decisions
from aloka_tournaments.events import life_cycle, revealing, starting
from aloka_tournaments.events.entrants import disqualifying, entries
from aloka_tournaments.jobs import retention
from aloka_tournaments.models import (
    Announcement,
    Assignment,
    Bot,
    Entry,
    Fault,
    Notification,
    Tournament,
)
from aloka_tournaments.notifications import inbox, wording
from aloka_tournaments.notifications.announcing import announce
from tests.support.archives import zip_of
from tests.support.assignments import DAY, hand_in, play_checks, set_assignment, student_loses, wait
from tests.support.challenges import challenge_active, newer_wins

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _scheduler_has_run_before(db):
    announce()


def news(user):
    """After the scheduler has looked twice."""
    announce()
    announce()
    assert not Fault.objects.exists()
    found = map(wording.news_of, inbox.notifications_of(user.pk).order_by("pk"))
    return [f"{each.title}. {each.detail}".strip() for each in found]


def titles(user):
    return [each.split(".")[0] for each in news(user)]


def test_a_failed_build_reaches_the_team_and_one_that_passes_is_no_news(cast, course):
    cast.build(cast.upload("ant-bot", owner=course.student))
    cast.build(cast.upload("ant-bot", owner=course.student), passed=False)

    told = ["ant-bot v3 failed its build or its trial"]
    assert titles(course.student) == titles(course.teammate) == told
    assert news(course.classmate) == news(course.teacher) == []


def test_an_upload_that_fails_before_any_worker_sees_it_is_a_failed_build(cast):
    no_entry = Upload("bot.zip", zip_of({"bot.py": "print(1)"}), entry="missing.py")
    version = uploads.upload_version(cast.owner.pk, "Ana", "awale", no_entry)
    assert version.status == "failed"
    assert titles(cast.owner) == ["Ana v1 failed its build or its trial"]


def test_a_test_tells_its_verdict_and_a_plain_challenge_nothing(cast):
    for terms in ({"games": 2, "sprt": None}, {"sprt": "0,200"}):
        test = challenge_active(cast, **terms)
        cast.play(judge=newer_wins)
    assert titles(cast.owner) == [f"{test.first} passed its test"]


def test_entrants_hear_once_of_the_start_and_of_their_best_place(cast):
    field = [cast.version("Ana"), cast.version("Bo", owner=cast.other), cast.version("Cy")]
    tournament = cast.tournament(field)
    assert news(cast.owner) == ["Spring Cup has started. Ana is playing."]

    cast.play(tournament)
    Announcement.objects.filter(key__startswith="start").delete()  # As if it had died half-way.

    assert news(cast.owner)[1:] == ["Spring Cup has ended. Ana is number 1 of 3."]
    assert news(cast.other)[1:] == ["Spring Cup has ended. Bo is number 2 of 3."]
    assert news(cast.organiser) == []


def test_a_result_follows_a_later_disqualification_of_which_the_author_is_told(cast):
    tournament = cast.play(cast.tournament([cast.version("Ana"), cast.version(owner=cast.other)]))
    assert "number 2 of 2" in news(cast.other)[1]

    disqualifying.disqualify(tournament.entries.get(bot__name="Ana"), reason="Copied")

    assert "number 1 of 2" in news(cast.other)[1]
    assert titles(cast.owner)[2:] == ["Ana was disqualified from Spring Cup"]


def test_a_cancelled_tournament_gives_no_place(cast):
    life_cycle.cancel(cast.tournament(2))
    assert news(cast.owner)[1:] == ["Spring Cup was cancelled."]


def test_a_hidden_result_is_news_only_once_all_is_revealed(cast):
    final = cast.play(cast.tournament(4, format="single-elimination", hidden=True))
    revealing.reveal(final, round=1)
    assert titles(cast.owner) == ["Spring Cup has started"]

    revealing.reveal(final)
    assert titles(cast.owner)[1:] == ["Spring Cup has ended"]


def test_a_private_club_reaches_no_guest_and_nobody_who_has_left(cast, course):
    event = course.tournament(start=False)
    entries.add_versions(event, [cast.version("Guest")])
    cast.play(starting.start(event))

    assert titles(course.teammate) == ["Class Cup has started", "Class Cup has ended"]
    assert not cast.owner.notifications.exists()
    leaving.leave(course.member(course.teammate))
    assert news(course.teammate) == []
    assert erasing.erase(course.club)
    assert not Notification.objects.exists()


def test_an_upgraded_site_tells_nothing_of_its_past(cast, course):
    assignment = set_assignment(course)
    hand_in(assignment, course.student, course.ant)
    wait(assignment, 2 * DAY)
    play_checks(cast)
    cast.play(cast.tournament(2))
    running = cast.tournament(2, name="Long Cup")
    Announcement.objects.all().delete()

    assert news(cast.owner) == news(course.student) == []
    cast.play(running)
    assert titles(cast.owner) == ["Long Cup has ended"]


def test_a_near_deadline_warns_only_entries_that_have_nothing_that_works(cast):
    deadline = timezone.now() + 25 * HOUR
    event = cast.tournament(0, start=False, admission="public", deadline=deadline)
    builder = cast.user("builder")
    field = [cast.version("Ana", ready=False), cast.version(owner=cast.other)]
    for version in (*field, cast.upload(owner=builder)):
        entries.enter(event, version.bot)
    assert news(cast.owner) == []

    Tournament.objects.update(deadline=deadline - 2 * HOUR)

    assert titles(cast.owner) == ["Ana has no working version for Spring Cup"]
    assert news(cast.other) == news(builder) == []


def test_to_withdraw_and_enter_again_brings_no_second_warning(cast):
    event = cast.tournament(0, start=False, admission="public", deadline=timezone.now() + HOUR)
    bot = cast.version("Ana", ready=False).bot
    entry = entries.enter(event, bot)
    assert titles(cast.owner) == ["Ana has no working version for Spring Cup"]

    entries.withdraw(entry)
    entries.enter(event, bot)

    assert news(cast.owner) == []


def test_a_near_deadline_warns_students_with_no_work_each_at_their_own_time(course):
    late = course.join("late")
    assignment = set_assignment(course, deadline=timezone.now() + HOUR)
    set_assignment(course, name="Draft", deadline=timezone.now() + HOUR, is_published=False)
    hand_in(assignment, course.student, course.ant)
    decisions.extend(assignment, [course.member(late).pk], timezone.now() + 3 * DAY)

    warning = ["You have no working version for Beat the house"]
    assert titles(course.classmate) == warning
    assert news(course.teammate) == news(course.teacher) == news(late) == []
    wait(assignment, 2.5 * DAY)
    assert titles(late) == titles(course.classmate) == warning


def test_a_grade_is_news_when_it_is_final_and_again_only_when_it_changes(cast, course):
    assignment = set_assignment(course, deadline=timezone.now() + 2 * DAY)
    hand_in(assignment, course.student, course.ant)
    play_checks(cast)
    wait(assignment, 3 * DAY)
    assert news(course.student) == []

    play_checks(cast)
    ready, changed = (f"Your grade for Beat the house {end}" for end in ("is ready", "has changed"))
    assert titles(course.student) == titles(course.teammate) == [ready]
    assert news(course.classmate) == []

    decisions.grade_again(assignment)
    play_checks(cast)
    assert titles(course.student) == [ready]
    decisions.grade_again(assignment)
    play_checks(cast, student_loses)
    assert titles(course.student) == [ready, changed]
    member = course.member(course.student)
    decisions.change_grade(assignment, [member.pk], "5", "A fault", course.teacher.pk)
    assert titles(course.student) == [ready, changed, changed]
    assert titles(course.teammate) == [ready, changed]

    Assignment.objects.update(is_published=False)
    assert news(course.student) == []


def test_a_start_of_many_takes_a_few_queries_for_each_hundred(cast, django_assert_max_num_queries):
    tournament = cast.tournament(2)
    users = User.objects.bulk_create(User(username=f"u{n}") for n in range(300))
    bots = Bot.objects.bulk_create(Bot(owner=user, name="b", ruleset="awale") for user in users)
    Entry.objects.bulk_create(Entry(tournament=tournament, bot=bot) for bot in bots)

    with django_assert_max_num_queries(50):
        announce()
    assert Notification.objects.count() == 301


def test_old_news_is_dropped_for_good_and_an_account_takes_its_own_along(cast):
    cast.play(cast.tournament([cast.version(), cast.version(owner=cast.other)]))
    assert len(news(cast.other)) == 2
    close_account(cast.other.pk)
    assert Notification.objects.count() == 2

    long_ago = timezone.now() - 91 * DAY
    Tournament.objects.update(started_at=long_ago, finished_at=long_ago)
    Notification.objects.update(created_at=long_ago)
    Announcement.objects.update(at=long_ago - HOUR)
    retention.drop_old_rows()

    assert news(cast.owner) == []
    assert Announcement.objects.count() == 1
