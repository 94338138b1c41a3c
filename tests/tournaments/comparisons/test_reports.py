from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db.models import F

from aloka_tournaments.bots import house, stored_sources
from aloka_tournaments.bots.deleting import close_account, delete_bot
from aloka_tournaments.champion.uploads import SOURCE
from aloka_tournaments.clubs import erasing
from aloka_tournaments.comparisons import jobs, reports
from aloka_tournaments.comparisons.works import works_to_compare
from aloka_tournaments.jobs import leases
from aloka_tournaments.models import Club, SimilarityReport, SourceFingerprint
from aloka_tournaments.orders import comparing_sources
from aloka_tournaments.orders.observer import Observer
from tests.support.assignments import set_assignment
from tests.support.similarity import (
    copy_of,
    finish_reports,
    hand_in_files,
    own_work,
    take_a_turn,
)


@pytest.fixture
def assignment(course):
    """The Bees have copied the Ants."""
    made = set_assignment(course)
    hand_in_files(course, made, course.student, own_work(1))
    hand_in_files(course, made, course.classmate, copy_of(1))
    return made


def ask(assignment):
    works = works_to_compare(assignment, Club.objects.all())
    return reports.current_report(works, assignment=assignment), works


def alike(assignment):
    ask(assignment)
    finish_reports()
    report, works = ask(assignment)
    assert report.state == "done"
    pairs = reports.pairs_of(report, works)
    return [(pair.first.name, pair.second.name) for pair in pairs if pair.score > 0.5]


def test_a_report_is_made_again_only_when_the_submissions_change(course, assignment):
    assert alike(assignment) == [("Ants", "Bees")]
    assert ask(assignment)[0].state == "done"
    read_at = dict(SourceFingerprint.objects.values_list("pk", "made_at"))

    hand_in_files(course, assignment, course.classmate, own_work(2))
    report, works = ask(assignment)
    assert (report.state, reports.pairs_of(report, works)) == ("queued", [])
    assert alike(assignment) == []
    assert read_at.items() < dict(SourceFingerprint.objects.values_list("pk", "made_at")).items()


def test_the_job_goes_back_to_its_queue_after_each_turn(assignment, monkeypatch):
    monkeypatch.setattr(comparing_sources, "TURN_SECONDS", 0)
    ask(assignment)
    take_a_turn()
    assert (SourceFingerprint.objects.count(), ask(assignment)[0].state) == (1, "queued")
    assert alike(assignment) == [("Ants", "Bees")]


def test_a_submission_that_arrives_during_the_ranking_is_not_missed(cast, course, assignment):
    report, _works = ask(assignment)
    take_a_turn()
    claim = cast.claim(report)
    outcome = comparing_sources.carry_out(jobs.draw_up(claim), None, Observer())
    hand_in_files(course, assignment, course.join("late", "Wasps"), own_work(1))
    ask(assignment)
    jobs.store(claim, outcome)
    assert alike(assignment)[0] == ("Ants", "Wasps")


def test_a_part_of_the_champion_is_found(course, assignment):
    house.house_version("champion", "awale")
    files = own_work(3, "c") | {"mine.c": (SOURCE / "search.c").read_bytes()}
    hand_in_files(course, assignment, course.join("cat"), files)
    assert ("cat", "house:champion") in alike(assignment)


def test_a_lost_file_is_named_and_does_not_hold_up_the_rest(course, assignment, monkeypatch):
    monkeypatch.setattr(leases, "close_old_connections", lambda: None)
    lost = hand_in_files(course, assignment, course.join("cat"), own_work(2))
    content = stored_sources.read_source(lost.version.digest)
    default_storage.delete(stored_sources.path_of(lost.version.digest))
    assert alike(assignment) == [("Ants", "Bees")]
    remarks = reports.remarks_of(*ask(assignment))
    assert [(work.name, remark) for work, remark in remarks] == [("cat", "unreadable")]

    stored_sources.write_file(content)
    SimilarityReport.objects.update(made_at=F("made_at") - timedelta(hours=1))
    alike(assignment)
    assert reports.remarks_of(*ask(assignment)) == []


def test_what_is_erased_leaves_the_report(course, assignment):
    copy = assignment.submissions.latest("pk").version
    delete_bot(copy.bot)
    assert alike(assignment) == [("Ants", "Bees")]

    close_account(course.classmate.pk)
    assert reports.pairs_of(*ask(assignment)) == []
    jobs.drop_old_fingerprints()
    kept = set(SourceFingerprint.objects.values_list("pk", flat=True))
    assert copy.pk not in kept
    assert assignment.submissions.earliest("pk").version_id in kept

    erasing.erase(course.club)
    assert not SimilarityReport.objects.exists()
    assert not SourceFingerprint.objects.filter(version__bot__is_house=False).exists()
