from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import deleting, managing, stopped_building, uploads
from aloka_tournaments.bots.version_files import files_of
from aloka_tournaments.events import starting
from aloka_tournaments.events.entrants import awaited_builds, deadlines, entries
from aloka_tournaments.events.standings import seeded_entries
from aloka_tournaments.jobs import sweep
from aloka_tournaments.models import Bot, Entry, Tournament, Version
from aloka_tournaments.refusals import RefusedError
from tests.support.archives import zip_of
from tests.tournaments.jobs.test_races import together


def send(cast, upload=None, **options):
    upload = upload or Upload("bot.py", b"print(1)\n")
    return uploads.upload_version(cast.owner.pk, "mine", "awale", upload, exempt=True, **options)


def candidate(cast):
    return cast.build(send(cast, activate=False))


def active():
    return Bot.objects.get(name="mine").active_version


@pytest.fixture
def old(cast):
    return cast.version("mine")


@pytest.fixture
def event(cast, old):
    event = cast.tournament(2, start=False, admission="public", entries_per_person=9)
    entries.enter(event, old.bot)
    return event


def close(event):
    """The deadline passes, and no sweep has seen it yet."""
    Tournament.objects.update(deadline=timezone.now())
    event.refresh_from_db()


def playing(event):
    sweep.sweep()
    event.refresh_from_db()
    return [entry.version for entry in seeded_entries(event) if entry.bot.name == "mine"]


def test_a_candidate_stays_one_until_it_is_made_active_even_if_it_is_the_first(cast):
    first = candidate(cast)
    assert (first.status, first.is_candidate, active()) == ("ready", True, None)

    managing.activate(first)
    second = candidate(cast)
    assert (active(), active().is_candidate, second.is_candidate) == (first, False, True)


def test_a_candidate_does_not_hold_back_an_earlier_upload(cast, old):
    earlier = send(cast)
    candidate(cast)
    assert cast.build(earlier) == active()


def test_no_candidate_steps_in_for_a_version_that_stops_building(cast, old):
    candidate(cast)
    stopped_building.withdraw(old.pk, "")
    assert active() is None


def test_a_start_neither_waits_for_a_candidate_nor_plays_it(cast, old, event):
    candidate(cast)
    send(cast, activate=False)
    assert playing(starting.start(event)) == [old]


def test_a_candidate_built_after_the_deadline_replaces_nothing(cast, old, event):
    in_time = send(cast, activate=False)
    close(event)
    cast.build(send(cast))
    cast.build(in_time)
    assert playing(event) == [old]


def test_a_late_candidate_is_no_late_upload(cast, event):
    close(event)
    send(cast, activate=False)
    assert deadlines.late_uploads(event) == []


def test_a_bot_with_only_a_candidate_is_left_out(cast):
    event = cast.tournament(2, start=False, admission="public", entries_per_person=9)
    entry = entries.enter(event, candidate(cast).bot)
    assert playing(starting.start(event)) == []
    assert Entry.objects.get(pk=entry.pk).status == Entry.Status.NO_VERSION


@pytest.mark.parametrize("in_time", [True, False])
def test_a_deadline_counts_the_promotion_and_not_the_upload_or_the_test(cast, old, event, in_time):
    new, asked_at = candidate(cast), timezone.now()
    if not in_time:
        close(event)
    assert managing.promote(new, asked_at=asked_at)
    if in_time:
        close(event)
    assert playing(event) == [new if in_time else old]


def test_a_late_promotion_does_not_shut_out_an_upload_that_came_in_time(cast, event):
    in_time, new = send(cast), candidate(cast)
    close(event)
    assert managing.promote(new, asked_at=timezone.now())
    assert list(awaited_builds.awaited(event)) == [in_time]

    cast.build(in_time)
    assert (playing(event), active()) == ([in_time], new)


def test_a_promotion_in_time_ends_the_wait_for_an_older_upload(cast, event):
    send(cast)
    new = candidate(cast)
    managing.promote(new, asked_at=timezone.now())
    close(event)
    assert playing(event) == [new]


@pytest.mark.parametrize(
    ("meanwhile", "is_promoted"),
    [
        (lambda cast, old: None, True),
        (lambda cast, old: candidate(cast), True),
        (lambda cast, old: send(cast, activate=False), True),
        (lambda cast, old: cast.build(send(cast), passed=False), True),
        (lambda cast, old: managing.activate(old), False),
        (lambda cast, old: send(cast), False),
        (lambda cast, old: cast.build(send(cast)), False),
        (lambda cast, old: managing.promote(candidate(cast), asked_at=timezone.now()), False),
        (lambda cast, old: stopped_building.withdraw(Version.objects.latest("pk").pk, ""), False),
        (lambda cast, old: deleting.delete_bot(old.bot), False),
    ],
)
def test_a_promotion_yields_to_a_later_choice(cast, old, meanwhile, is_promoted):
    new, asked_at = candidate(cast), timezone.now()
    meanwhile(cast, old)
    before = active()

    assert managing.promote(new, asked_at=asked_at) == is_promoted
    assert active() == (new if is_promoted else before)


def test_the_later_test_wins_though_an_earlier_one_promoted_while_it_ran(cast, old):
    first, second = candidate(cast), candidate(cast)
    first_asked, second_asked = timezone.now(), timezone.now() + timedelta(microseconds=1)
    assert managing.promote(first, asked_at=first_asked)
    assert managing.promote(second, asked_at=second_asked)
    assert not managing.promote(first, asked_at=first_asked)


@pytest.mark.django_db(transaction=True)
def test_a_choice_or_a_failure_at_the_moment_of_a_promotion_prevails(cast, old):
    for _ in range(5):
        new = candidate(cast)
        promote = partial(managing.promote, new, asked_at=timezone.now())
        together(promote, partial(managing.activate, old))
        assert active() == old

        promote = partial(managing.promote, new, asked_at=timezone.now())
        together(promote, partial(stopped_building.withdraw, new.pk, ""))
        assert active() != new


def test_a_note_is_one_line_within_a_limit_and_goes_with_its_bot(cast):
    version = send(cast, note="  Deeper\r\n\tsearch\x1b, cafe\u0301 ")
    assert version.note == "Deeper search, café"
    with pytest.raises(RefusedError, match="at most 200 characters"):
        send(cast, note="x" * 201)
    managing.set_note(version, "x" * 200)
    assert Version.objects.get().note == "x" * 200

    deleting.delete_bot(version.bot)
    assert Version.objects.get().note == ""


def test_files_come_as_the_build_gets_them_within_todays_limits(cast, monkeypatch):
    files = {"top/main.py": "print('é')\r\n".encode("utf-16"), "top/w.bin": b"\0\r\n"}
    version = send(cast, Upload("bot.zip", zip_of(files | {"top/.git/HEAD": "x"})))
    assert files_of(version) == {"main.py": "print('é')\n".encode(), "w.bin": b"\0\r\n"}

    monkeypatch.setenv("ALOKA_MAX_FILES", "1")
    with pytest.raises(RefusedError, match="files of mine v1 cannot be opened"):
        files_of(version)
