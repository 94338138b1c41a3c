from datetime import timedelta
from types import SimpleNamespace

import pytest
from celery import current_app
from django.utils import timezone

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots import deleting
from aloka_tournaments.events import life_cycle
from aloka_tournaments.jobs import leases, queues, sweep, workers
from aloka_tournaments.matches import drafts, results, slices
from aloka_tournaments.models import Fault, Game, Match, Rating
from aloka_tournaments.orders.observer import StoppingError


@pytest.fixture
def match(cast):
    return cast.tournament(2).matches.get()


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(
        queues, "send", lambda job, ticket: messages.append((job, job.queue, ticket))
    )
    return messages


@pytest.fixture
def broker():
    def empty():
        with current_app.connection_for_write() as connection:
            connection.default_channel.queue_purge("games.python")

    empty()
    yield SimpleNamespace(empty=empty)
    empty()


@pytest.fixture(autouse=True)
def _keep_the_test_transaction(monkeypatch):
    monkeypatch.setattr(leases, "close_old_connections", lambda: None)


def make_overdue(job):
    type(job).objects.filter(pk=job.pk).update(due_at=timezone.now() - timedelta(seconds=1))


def fail_once(match, error):
    match.refresh_from_db()
    with leases.claiming(Match, match.pk, match.token):
        raise error
    match.refresh_from_db()


def test_a_message_delivered_twice_claims_once(match):
    assert leases.claim_job(Match, match.pk, match.token)
    assert leases.claim_job(Match, match.pk, match.token) is None


def test_a_result_delivered_twice_counts_once(cast, match):
    claim = cast.claim(match)
    games = cast.games(claim.job)
    results.store_games(claim, games)

    with pytest.raises(leases.ClaimLostError):
        results.store_games(claim, games)
    assert Game.objects.count() == 2


def test_a_worker_that_outlives_its_lease_stores_nothing(cast, match):
    frozen = cast.claim(match)
    make_overdue(match)
    sweep.sweep()
    successor = cast.claim(match)

    with pytest.raises(leases.ClaimLostError):
        results.store_games(frozen, cast.games(frozen.job))
    assert not Game.objects.exists()
    results.store_games(successor, cast.games(successor.job))
    assert Game.objects.count() == 2
    assert Fault.objects.get().tournament == match.tournament


def test_a_lost_message_is_sent_again_with_its_ticket(match, sent, broker):
    sweep.sweep()
    assert match not in [message[0] for message in sent]

    make_overdue(match)
    sweep.sweep()
    assert (match, "games.python", match.token) in sent


def test_nothing_is_sent_again_to_a_queue_that_nobody_serves(cast, match, sent):
    cast.worker.delete()
    make_overdue(match)
    sweep.sweep()

    assert match not in [message[0] for message in sent]


def test_a_fault_is_no_result_and_is_retried(cast, match):
    fail_once(match, SandboxFaultError("The sandbox did not start."))

    assert match.state == "queued"
    assert not Game.objects.exists() and not Rating.objects.exists()
    assert match.tournament.faults.get().message == "The sandbox did not start."
    assert cast.play(match.tournament).status == "finished"


def test_a_match_that_a_fault_queues_during_a_pause_waits_for_its_end(cast, match):
    with leases.claiming(Match, match.pk, match.token) as claim:
        assert slices.draw_up(claim)
        life_cycle.pause(match.tournament)
        raise SandboxFaultError("The sandbox did not start.")

    assert not slices.draw_up(cast.claim(match))
    assert Match.objects.get().state == "waiting"
    assert cast.play(life_cycle.resume(match.tournament)).status == "finished"


def test_a_ladder_match_made_as_its_bot_was_deleted_is_cancelled(cast):
    first, second = cast.version(), cast.version()
    terms = {"kind": "ladder", "time_control": "100ms", "pairs": 1}
    match = drafts.draft_match(first, second, "awale", **terms)
    deleting.delete_bot(second.bot)
    match.save()
    queues.enqueue(match)

    assert not slices.draw_up(cast.claim(match))
    assert Match.objects.get().state == "cancelled"


def test_work_that_keeps_failing_stalls_until_the_organiser_retries_it(cast, match):
    for _ in range(leases.MAX_ATTEMPTS):
        assert match.state == "queued"
        fail_once(match, OSError(28, "No space left on device"))

    assert match.state == "stalled"
    assert life_cycle.retry(match.tournament) == 1
    assert cast.play(match.tournament).status == "finished"


def test_a_worker_that_joins_retries_what_had_stalled(match):
    Match.objects.update(state="stalled", attempts=leases.MAX_ATTEMPTS)
    workers.report(workers.Presence(1, 1, "bubblewrap", {"python": {}}))

    assert Match.objects.values_list("state", "attempts").get() == ("queued", 0)


def test_only_claims_that_stored_nothing_count_as_attempts(cast):
    match = cast.tournament(2, games_per_match=40).matches.get()
    for _ in range(2 * leases.MAX_ATTEMPTS):
        fail_once(match, SandboxFaultError("Again."))
        cast.play_slice(match, pairs=1)

    match.refresh_from_db()
    assert (match.state, match.pairs_played) == ("queued", 2 * leases.MAX_ATTEMPTS)


def test_a_worker_that_stops_hands_its_job_back_without_a_fault(match):
    fail_once(match, StoppingError())

    assert (match.state, match.attempts) == ("queued", 0)
    assert not Fault.objects.exists()


def test_workers_on_one_machine_share_its_cores(cast):
    cast.worker.delete()
    for name, machine in (("a", "left"), ("b", "left"), ("c", "right")):
        workers.report(workers.Presence(4, 3, "docker", {name: {}}, name, machine))

    capacity = workers.capacity()
    assert capacity.slots == 4 + 3
    assert "games.a" in capacity.queues and "games.a+b" not in capacity.queues


def test_a_message_that_waits_in_the_broker_is_not_sent_again(
    cast, broker, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        match = cast.tournament(2).matches.get()
    make_overdue(match)
    with django_capture_on_commit_callbacks(execute=True):
        sweep.sweep()
    assert queues.length("games.python") == 1

    broker.empty()
    with django_capture_on_commit_callbacks(execute=True):
        sweep.sweep()
    assert queues.length("games.python") == 1


def test_stalled_work_is_tried_again_by_itself_and_ever_more_seldom(cast, match):
    pauses = []
    for _ in range(leases.MAX_ATTEMPTS + 2):
        fail_once(match, SandboxFaultError("The storage does not answer."))
        if match.state == "stalled":
            pauses.append(round((match.due_at - timezone.now()).total_seconds() / 16))
            make_overdue(match)
            sweep.sweep()

    assert pauses == [1, 2, 4]
    assert cast.play(match.tournament).status == "finished"


def test_an_outage_keeps_the_pause_short_however_long_it_lasts(match):
    for _ in range(3 * leases.MAX_ATTEMPTS):
        fail_once(match, OSError(28, "No space left on device"))
        pause = match.due_at - timezone.now()
        make_overdue(match)
        sweep.sweep()

    assert pause <= timedelta(seconds=16)


def test_only_a_few_stalled_jobs_are_tried_at_once(cast):
    cast.tournament(8)
    Match.objects.update(state="stalled", attempts=5, due_at=timezone.now() - timedelta(seconds=1))
    sweep.sweep()
    sweep.sweep()

    assert Match.objects.filter(state="queued", attempts=5).count() == cast.worker.slots
