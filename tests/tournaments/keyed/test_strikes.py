"""Whether the key or the job pays for a claim that came to nothing."""

import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from aloka_tournaments.jobs import leases, sweep
from aloka_tournaments.keyed import keys, strikes
from aloka_tournaments.keyed.protocol import Failure
from aloka_tournaments.models import Match, Strike, Version
from tests.support.keyed import presence, refusal


@pytest.fixture(autouse=True)
def _site_has_long_been_up(monkeypatch):
    monkeypatch.setattr(strikes, "_LOADED_AT", time.monotonic() - 3600)


def let_leases_run_out():
    Match.objects.filter(state="running").update(due_at=timezone.now() - timedelta(seconds=1))
    sweep.sweep()
    Strike.objects.update(at=F("at") - timedelta(seconds=16))


def drop(holder, match):
    assert holder.take(match)
    let_leases_run_out()
    match.refresh_from_db()


def keep_dropping(cast, holder):
    matches = [cast.tournament(2).matches.get() for _ in range(4)]
    for match in matches * 2:
        drop(holder, match)
    return matches


def test_a_key_that_keeps_dropping_is_suspended_and_no_job_pays(cast, lab, client):
    matches = keep_dropping(cast, lab)

    assert "aloka worker-key lab --resume" in str(refusal(lab.take, matches[0]))
    assert set(Match.objects.values_list("state", "attempts")) == {("queued", 0)}
    assert "Suspended keys of workers" not in client.get("/status/").text
    client.force_login(cast.organiser)
    assert "Suspended keys of workers: lab." in client.get("/status/").text
    keys.resume(lab.key)
    assert lab.take(matches[0])


def test_claims_dropped_before_the_site_started_suspend_nobody(cast, lab, monkeypatch):
    matches = keep_dropping(cast, lab)
    monkeypatch.setattr(strikes, "_LOADED_AT", time.monotonic())

    assert lab.take(matches[0])


def test_an_outage_that_drops_many_claims_at_once_suspends_nobody(cast, lab):
    matches = [cast.tournament(2).matches.get() for _ in range(strikes.BAD_LEASES + 1)]
    assert all(map(lab.take, matches))
    let_leases_run_out()

    assert Strike.objects.count() == len(matches) and lab.take(matches[0])


def test_a_scheduler_that_returns_gives_keyed_workers_time_to_renew(lab, match):
    taken = lab.take(match)
    Match.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    leases.extend_keyed_leases()
    sweep.sweep()

    assert lab.progress(taken.token)


def test_a_key_that_plays_far_more_than_it_drops_stays(cast, lab, monkeypatch):
    monkeypatch.setattr(strikes, "GAMES_FOR_A_STRIKE", 1)
    lab.play(cast.tournament(2, games_per_match=8).matches.get(), pairs=4)

    assert lab.take(keep_dropping(cast, lab)[0])


def test_a_key_cannot_collect_orders_by_handing_them_back(lab, match):
    for _ in range(strikes.BAD_LEASES):
        lab.give_up(lab.take(match).token, Failure("stopping"))
        let_leases_run_out()

    assert not match.tournament.faults.exists()
    assert refusal(lab.take, match).status == 403


def test_a_job_that_fails_on_two_keys_stalls_and_both_are_pardoned(lab, rival, match):
    for holder in [lab, rival] * 3:
        drop(holder, match)

    assert match.state == "stalled" and not Strike.objects.exists()


def test_one_key_cannot_stall_a_job_that_another_worker_could_do(lab, match):
    for _ in range(3 * leases.MAX_ATTEMPTS):
        drop(lab, match)

    assert (match.state, match.attempts) == ("queued", 0)


def test_a_job_that_fails_on_the_only_key_stalls_too(cast, lab, match):
    cast.worker.delete()
    lab.report(presence())
    for _ in range(strikes.MOST_FOR_AN_ORDER + leases.MAX_ATTEMPTS):
        lab.give_up(lab.take(match).token, Failure("fault", "It does not build here."))

    assert Match.objects.get().state == "stalled" and not Strike.objects.exists()


def test_a_version_stops_building_only_on_a_second_keys_word(cast, lab, rival):
    plan = {"language": "python", "entry": "bot.py"}
    broken, other, bystander = (cast.version(plan=plan) for _ in range(3))
    match = cast.tournament([broken, other]).matches.get()

    def say(holder, version):
        holder.give_up(holder.take(match).token, Failure("stopped building", "No.", version.pk))
        return Version.objects.get(pk=version.pk).status

    assert refusal(say, lab, bystander).status == 422
    assert say(lab, broken) == "ready"
    assert say(rival, broken) == "failed"
    assert Match.objects.get().is_walkover and not Strike.objects.exists()
