"""What a key can and cannot get from the site."""

from dataclasses import replace
from datetime import timedelta

import pytest
from celery import current_app
from django.core.files.storage import default_storage
from django.utils import timezone

from aloka.keyed_worker import running, sources
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots.stored_sources import path_of
from aloka_tournaments.events import life_cycle
from aloka_tournaments.jobs import chores, leases, recovery, sweep, workers
from aloka_tournaments.keyed import keys, reports, strikes
from aloka_tournaments.keyed.protocol import Failure, encode
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches.live_positions import live_game
from aloka_tournaments.models import Game, HeldOrder, Match, Rating, Refit, Strike, Worker
from aloka_tournaments.orders.workshop import digest_of
from tests.support.challenges import challenge_active, queued
from tests.support.keyed import PYTHON, KeyHolder, honest_games, presence, refusal, request_for


def test_games_remember_their_key_also_on_a_private_site(cast, lab, match, settings):
    settings.ALOKA_PRIVATE = True
    lab.play(match, pairs=2)
    lab.play(queued(challenge_active(cast, 2, sprt=None))[0])

    assert list(Game.objects.values_list("worker_key", flat=True)) == [lab.key.pk] * 6
    assert not HeldOrder.objects.exists()


def test_a_key_reads_only_the_sources_of_an_order_that_it_holds(cast, lab, rival, match):
    own, theirs = lab.take(match), rival.take(cast.tournament(2).matches.get())
    digest, secret = own.order.first.digest, theirs.order.first.digest

    assert digest_of(lab.source(own.token, digest)) == digest
    assert refusal(lab.source, own.token, secret).status == 404
    assert refusal(lab.source, theirs.token, secret).status == 410
    lab.deliver(own.token, encode(honest_games(own.order)))
    assert refusal(lab.source, own.token, digest).status == 410


def test_a_key_cannot_store_or_end_someone_elses_work(cast, lab, rival, match):
    own, theirs = lab.take(match), rival.take(cast.tournament(2).matches.get())
    games = encode(honest_games(theirs.order))

    assert refusal(lab.deliver, theirs.token, games).status == 410
    assert refusal(lab.give_up, theirs.token, Failure("fault")).status == 410
    assert refusal(lab.progress, theirs.token).status == 410
    assert refusal(lab.deliver, own.token, games).status == 422
    assert not Game.objects.exists()
    rival.deliver(theirs.token, games)
    assert Game.objects.count() == 2


def test_an_illegal_game_is_refused_and_played_again_at_the_keys_cost(lab, match):
    taken = lab.take(match)
    games = honest_games(taken.order)
    games[1].record.moves[-1] = "Z"

    assert "Game 2: On move" in str(refusal(lab.deliver, taken.token, encode(games)))
    match.refresh_from_db()
    assert (match.state, match.attempts, Game.objects.count()) == ("queued", 0, 0)
    assert lab.key.strikes.get().cause == "refused"
    assert match.tournament.faults.get().worker.startswith("lab/")


def test_a_revoked_key_loses_its_claims_at_once_and_gets_nothing(lab, rival, match):
    lab.report(presence())
    taken = lab.take(match)
    assert keys.revoke(lab.key) == 1

    for call in (
        lambda: lab.take(match),
        lambda: lab.source(taken.token, taken.order.first.digest),
        lambda: lab.progress(taken.token),
        lambda: lab.deliver(taken.token, encode(honest_games(taken.order))),
        lambda: lab.hello(presence()),
        lambda: lab.report(presence()),
    ):
        assert str(refusal(call)) == "The key lab has been revoked."
    assert (match.state, match.attempts) == ("queued", 0)
    assert not Worker.objects.filter(key=lab.key).exists()
    assert rival.take(match)


def test_a_key_that_is_revoked_while_it_claims_gets_no_order(lab, match, monkeypatch):
    claim_job = leases.claim_job

    def late(*arguments):
        keys.revoke(lab.key)
        return claim_job(*arguments)

    monkeypatch.setattr(leases, "claim_job", late)
    assert refusal(lab.take, match).status == 401
    assert Match.objects.get().state == "queued"


def test_a_name_gives_a_new_key_only_after_its_old_one_is_revoked(lab):
    with pytest.raises(ValueError, match="There is a key lab already"):
        keys.issue(" Lab ")
    keys.revoke(lab.key)

    assert KeyHolder("lab").hello(presence()).key_name == "lab"
    assert "does not know" in str(refusal(lab.hello, presence()))


def test_a_request_whose_answer_was_lost_is_harmless_to_repeat(lab, match):
    request = request_for(match)
    grant = lab.claim(request)
    assert lab.claim(request) == grant
    assert lab.claim(replace(request, nonce="another process")) is None
    assert Match.objects.get().attempts == 1

    games = encode(honest_games(lab.order_of(grant)))
    lab.deliver(grant.token, games)
    assert refusal(lab.deliver, grant.token, games).status == 410
    assert lab.claim(request) is None
    assert Game.objects.count() == 2 and not Strike.objects.exists()


@pytest.mark.parametrize(
    "change", [{"job": "x"}, {"job": "9" * 30}, {"ticket": "\0"}, {"ticket": ""}]
)
def test_a_senseless_message_claims_nothing(lab, match, change):
    assert lab.claim(replace(request_for(match), **change)) is None


def test_a_key_holds_only_so_many_orders(cast):
    small = KeyHolder("small", cores=1)
    cast.worker.slots = cast.worker.cores = 3
    cast.worker.save()
    *allowed, extra = cast.tournament(4).matches.filter(state="queued")[:5]
    assert all(map(small.take, allowed))

    assert refusal(small.take, extra).status == 429
    extra.refresh_from_db()
    assert (extra.state, HeldOrder.objects.count()) == ("queued", 4)


def test_the_order_of_a_cancelled_job_is_forgotten(lab, match):
    lab.take(match)
    HeldOrder.objects.update(claimed_at=timezone.now() - timedelta(minutes=1))
    strikes.drop_old_rows()
    assert HeldOrder.objects.exists()

    life_cycle.cancel(match.tournament)
    strikes.drop_old_rows()
    assert not HeldOrder.objects.exists()


def test_a_lease_is_renewed_but_not_for_ever(lab, match):
    taken = lab.take(match)
    Match.objects.update(due_at=timezone.now())
    lab.progress(taken.token)
    assert Match.objects.get().due_at > timezone.now() + timedelta(seconds=5)

    HeldOrder.objects.update(claimed_at=timezone.now() - timedelta(hours=2))
    assert refusal(lab.progress, taken.token).status == 410


def test_a_live_game_must_be_legal_too(lab, match):
    taken = lab.take(match)
    record = honest_games(taken.order)[0].record.to_dict()
    game = {"number": 1, "first_is_south": True, "record": record}

    assert refusal(lab.progress, taken.token, game=game | {"number": 5}).status == 400
    illegal = record | {"moves": ["Z", *record["moves"][1:]]}
    assert refusal(lab.progress, taken.token, game=game | {"record": illegal}).status == 400
    assert live_game(match.pk) is None
    lab.progress(taken.token, game=game)
    assert live_game(match.pk)["record"]["moves"] == record["moves"]


def test_a_source_that_the_site_has_lost_is_no_keys_fault(lab, match):
    taken = lab.take(match)
    default_storage.delete(path_of(taken.order.first.digest))

    assert refusal(lab.source, taken.token, taken.order.first.digest).status == 410
    assert Match.objects.get().attempts == 1 and not Strike.objects.exists()


def test_a_source_is_checked_and_fetched_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ALOKA_DATA", str(tmp_path))
    digest = digest_of(b"bot")
    with pytest.raises(SandboxFaultError, match="damaged"):
        sources.fetch(digest, lambda: b"other")

    assert sources.fetch(digest, lambda: b"bot") == sources.fetch(digest, pytest.fail) == b"bot"


def test_a_slice_past_the_size_limit_is_sent_in_part(lab, match):
    grant = lab.claim(request_for(match))
    games = honest_games(lab.order_of(grant), 2)
    for game in games:
        game.inputs.update(S="x" * 700_000, N="x" * 700_000)

    assert refusal(lab.deliver, grant.token, encode(games)).status == 413
    lab.deliver(grant.token, running._within(grant.outcome_bytes, games))
    assert Game.objects.count() == 2


def test_another_release_is_refused_by_name(lab):
    lab.headers["Aloka-Release"] = "0.9"
    assert "and this worker 0.9" in str(refusal(lab.hello, presence()))


def test_a_key_adds_no_more_capacity_than_it_was_given(cast):
    small = KeyHolder("small", cores=3)
    assert small.hello(presence(10**9, 10**9)).slots == 3
    small.report(presence(10**9, 10**9, name="cast"))

    assert "allows 3 games at once" in str(refusal(small.report, presence(name="second")))
    assert workers.capacity().slots == cast.worker.slots + 3
    small.leave(presence(name="cast"))
    assert list(Worker.objects.all()) == [cast.worker]


@pytest.mark.parametrize(
    "report",
    [
        presence(2, 0),
        presence(2, 3),
        presence(name="a\0b"),
        presence(toolchains={}),
        presence(toolchains={"cobol": PYTHON["python"]}),
        presence(toolchains={"python": {"title": 3}}),
        presence(toolchains={"python": PYTHON["python"] | {"imports": {"numpy": "a+b"}}}),
    ],
)
def test_a_senseless_report_is_refused(lab, report):
    assert refusal(lab.report, report).status == 400


def test_a_refit_never_goes_to_a_key_and_the_scheduler_does_it(cast, lab, match, monkeypatch):
    monkeypatch.setattr(leases, "close_old_connections", lambda: None)
    terms = lab.hello(presence())
    assert {"aloka.rate", "aloka.mail", "aloka.compare"}.isdisjoint(terms.tasks)
    assert all("." in queue for served in terms.processes.values() for queue in served)
    lab.report(presence())
    lab.play(match, pairs=2)
    sweep.sweep()
    refit = Refit.objects.get(ruleset="awale")
    assert refusal(lab.take, refit).status == 400

    assert chores.run_due() == 0
    cast.worker.delete()
    while chores.run_due():
        pass
    assert Rating.objects.count() == 2


def test_a_refit_has_a_message_only_once_a_worker_can_take_it(
    cast, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda task, *rest, **options: sent.append(task))
    cast.worker.delete()
    with django_capture_on_commit_callbacks(execute=True):
        refitting.request_refit("awale")
    assert sent == []

    with django_capture_on_commit_callbacks(execute=True):
        workers.report(presence())
    assert sent == ["aloka.rate"]


def test_the_sweep_does_not_put_off_a_job_that_the_scheduler_will_try_again(cast, lab):
    cast.worker.delete()
    reports.report(lab.key, presence())
    refitting.request_refit("awale")
    due_at = timezone.now() - timedelta(days=1)
    Refit.objects.update(attempts=1, due_at=due_at)
    assert Refit.objects.get().queue in workers.capacity().queues

    recovery.recover(Refit, workers.capacity())
    assert Refit.objects.get().due_at == due_at
    assert chores.run_due() == 1
