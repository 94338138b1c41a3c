from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_engines.records import GameRecord
from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import deleting, stopped_building
from aloka_tournaments.editor import run_queue, runs
from aloka_tournaments.jobs import leases, retention, workers
from aloka_tournaments.matches import live_positions
from aloka_tournaments.models import Game, Run, Version
from aloka_tournaments.orders.running_draft import RunOutcome
from aloka_tournaments.refusals import RefusedError, TooOftenError

DRAFT = Upload("bot.py", b"print('ready')\n")
RECORD = GameRecord("awale", moves=["A"], times_ms=[1], comments=[""])


@pytest.fixture
def start(cast):
    opponent = cast.version(owner=cast.organiser)

    def start(user=cast.owner, upload=DRAFT, ruleset="awale", **terms):
        return runs.start_run(user.pk, upload, ruleset, opponent, **terms)

    return start


def progress(run):
    run.refresh_from_db()
    return runs.progress(run)


def state_of(run):
    return Run.objects.get(pk=run.pk).state


def test_a_run_is_followed_to_its_end_and_makes_no_version_or_game(cast, start):
    run = start(seat="N", seed=7)
    assert (progress(run).status, progress(run).queue_position) == ("waiting", 1)
    claim = cast.claim(run)
    order = run_queue.draw_up(claim)
    assert (order.seat, order.seed, progress(run).status) == ("N", 7, "building")

    live_positions.publish(run.pk, {"record": RECORD.to_dict(), "logs": ["hm"]})
    assert progress(run) == runs.RunProgress("playing", record=RECORD, logs=["hm"])

    record = RECORD.to_dict() | {"result": "S", "reason": "crash", "detail": "\0"}
    run_queue.store(claim, RunOutcome("Built.\0", True, record, ["\ud800"], "It crashed."))
    ended = progress(run)
    assert (ended.status, ended.advice, ended.notice) == ("finished", "It crashed.", "")
    assert Version.objects.count() == 1 and not Game.objects.exists()


def test_a_game_with_no_result_says_why(cast, start):
    run = start()
    run_queue.store(cast.claim(run), RunOutcome("", True, RECORD.to_dict(), [""]))
    assert "only 60 s" in progress(run).notice


def test_people_are_served_in_turn_and_running_again_keeps_ones_place(cast, start):
    people = [cast.user(f"pupil{number}") for number in range(5)]
    queue = [start(person) for person in people]
    replaced, queue[3] = queue[3], start(people[3])
    assert progress(replaced).status == "stopped"

    while queue:
        assert [progress(run).queue_position for run in queue] == list(range(1, len(queue) + 1))
        assert Run.objects.filter(state="queued").count() == min(2, len(queue))
        run_queue.store(cast.claim(queue.pop(0)), RunOutcome("It does not build."))


def test_running_again_during_ones_game_ends_it_and_goes_behind_those_who_wait(cast, start):
    claim, waiting, again = cast.claim(start()), start(cast.other), start()
    assert [progress(run).queue_position for run in (waiting, again)] == [1, 2]
    with pytest.raises(leases.ClaimLostError):
        run_queue.store(claim, RunOutcome())


def test_running_again_during_ones_build_takes_no_second_process(cast, start):
    first = start()
    with leases.claiming(Run, first.pk, Run.objects.get().token) as claim:
        again, others = start(), start(cast.other)
        assert [state_of(run) for run in (again, others)] == ["waiting", "queued"]
        run_queue.store(claim, RunOutcome())
    run_queue.dispatch(workers.capacity())
    assert state_of(again) == "queued"


def test_builds_go_first_but_leave_room_for_one_run(cast, start):
    cast.upload(), cast.upload()
    assert [state_of(run) for run in (start(), start(cast.other))] == [
        "queued",
        "waiting",
    ]


def test_the_hourly_limit_says_when_to_try_again(start, settings):
    settings.ALOKA_MAX_RUNS_PER_HOUR = 2
    first, second = start(), start()
    Run.objects.filter(pk=first.pk).update(created_at=timezone.now() - timedelta(minutes=50))
    with pytest.raises(TooOftenError, match=r"2 runs an hour\. Try again in 10 minutes") as refusal:
        start()
    assert 540 < refusal.value.retry_after <= 600
    assert progress(second).status == "waiting"
    assert progress(start(exempt=True)).status == "waiting"


@pytest.mark.parametrize(
    ("terms", "cause"),
    [({"seat": "W"}, "South or North"), ({"seed": -1}, "seed"), ({"ruleset": "mweso"}, "rulesets")],
)
def test_bad_terms_are_refused(start, terms, cause):
    with pytest.raises(RefusedError, match=cause):
        start(**terms)


def test_a_run_says_that_no_worker_has_its_language(cast, start):
    run = start()
    cast.lose_language("python")
    assert "No worker" in progress(run).notice and progress(run).queue_position is None


def test_a_draft_may_need_a_library_that_no_version_does(cast, start):
    cast.worker.toolchains["python"]["imports"] = {"scipy": "scipy"}
    cast.worker.save()
    run = start(upload=Upload("bot.py", b"import scipy\n"))
    assert run.queue == "runs.python+scipy" and run.queue in workers.capacity().queues
    assert progress(run).queue_position == 1


def test_a_run_stops_if_its_opponent_is_deleted(cast, start):
    run = start()
    deleting.delete_bot(run.opponent.bot)
    assert run_queue.draw_up(cast.claim(run)) is None
    assert progress(run).status == "stopped"


def test_a_run_stops_at_once_if_its_opponent_stops_building(cast, start):
    run = start()
    cast.claim(run)
    stopped_building.withdraw(run.opponent_id, "No.")
    assert progress(run).status == "stopped"


def test_runs_wait_for_an_hour_and_are_kept_for_a_day(cast, start):
    late, old, new = (start(person) for person in (cast.owner, cast.other, cast.organiser))
    for run, hours in ((late, 2), (old, 25)):
        Run.objects.filter(pk=run.pk).update(created_at=timezone.now() - timedelta(hours=hours))
    retention.drop_old_rows()
    assert dict(Run.objects.values_list("pk", "state")) == {late.pk: "cancelled", new.pk: "waiting"}
