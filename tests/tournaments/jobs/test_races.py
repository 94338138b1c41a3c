"""Real threads on real connections, released together."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Barrier, Event

import pytest
from django.db import connection, transaction

from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots import deleting, managing, uploads
from aloka_tournaments.events import next_matches, starting
from aloka_tournaments.jobs import leases, sweep
from aloka_tournaments.ladder import counting, recounting, refitting, scales
from aloka_tournaments.matches import challenges, results
from aloka_tournaments.models import (
    Bot,
    Fault,
    Game,
    Match,
    Scale,
    Tally,
    Tournament,
    Version,
    Worker,
)
from aloka_tournaments.refusals import RefusedError
from tests.support.recomputation import assert_ratings_follow_from_games

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        except (leases.ClaimLostError, RefusedError) as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def finishing(cast, match, **record):
    claim = cast.claim(match)
    games = cast.games(claim.job, **record)
    return lambda: results.store_games(claim, games)


@pytest.mark.parametrize("format", ["single-elimination", "swiss", "round-robin"])
def test_matches_that_finish_together_advance_the_tournament_once(cast, format):
    tournament = cast.tournament(8, format=format)
    while queued := list(tournament.matches.filter(state="queued")):
        endings = [finishing(cast, match) for match in queued]
        together(*endings, sweep.sweep, lambda: refitting.refit("awale"))

    tournament.refresh_from_db()
    refitting.refit("awale")
    assert tournament.status == "finished"
    assert tournament.matches.count() == {"single-elimination": 7, "swiss": 12}.get(format, 28)
    assert tournament.games_played == Game.objects.count() == 2 * tournament.matches.count()
    assert_ratings_follow_from_games()


def test_the_same_game_from_two_tournaments_at_once_is_rated_once(cast):
    versions = [cast.version(), cast.version()]
    matches = [cast.tournament(versions).matches.get() for _ in range(3)]
    together(*(finishing(cast, match, moves=["A", "a"]) for match in matches))
    together(*[lambda: counting.catch_up("awale", 60)] * 3)

    assert Scale.objects.get().games == Game.objects.count() == 6
    assert [(t.south_wins + t.north_wins, t.repeats) for t in Tally.objects.all()] == [(1, 2)] * 2


def test_an_event_is_unrated_and_rated_while_results_are_stored(cast):
    versions = [cast.version() for _ in range(4)]
    steady, changing = cast.tournament(versions), cast.tournament(versions)
    rated = True
    while queued := list(Match.objects.filter(state="queued")):
        rated = not rated
        endings = [finishing(cast, match, moves=["A", "a"]) for match in queued[::2]]
        change = partial(recounting.set_rated, changing, rated)
        together(*endings, change, *[lambda: refitting.refit("awale")] * 2)
    recounting.set_rated(changing, False)
    refitting.refit("awale")

    assert set(Game.objects.exclude(fingerprint=None)) == set(steady.games.all())
    assert not Tally.objects.exclude(repeats=0).exists()
    assert_ratings_follow_from_games()


@pytest.mark.parametrize("change", ["activate", "delete"])
def test_a_bot_changes_while_its_ladder_games_are_counted(cast, settings, monkeypatch, change):
    settings.ALOKA_LADDER = True
    new, old, _rival = cast.version("mine"), cast.version("mine"), cast.version()
    refitting.refit("awale")
    sweep.sweep()
    cast.play_slice(Match.objects.filter(state="queued").first())
    holds_the_scale = Event()

    def lock_and_linger(scale):
        scales.lock_scale(scale)
        if not holds_the_scale.is_set():
            holds_the_scale.set()
            time.sleep(0.5)  # For the other thread to take what locks it can.

    def change_the_bot():
        holds_the_scale.wait(60)
        return managing.activate(new) if change == "activate" else deleting.delete_bot(old.bot)

    monkeypatch.setattr(counting, "lock_scale", lock_and_linger)
    together(partial(counting.catch_up, "awale", 60), change_the_bot)

    old = Version.objects.get(pk=old.pk)
    assert old.bot.active_version == (new if change == "activate" else None)
    assert (old.ladder_games, Tally.objects.count()) == (2, 2)


def with_row_locks(test):
    """SQLite has one lock for the whole database, so only the run on PostgreSQL collects it."""
    test.__test__ = connection.vendor == "postgresql"
    return test


@contextmanager
def locked_elsewhere(*rows):
    """By another connection, as an update of them would. This one fails if it has to wait."""
    is_locked, is_over = Event(), Event()

    def hold():
        with transaction.atomic():
            assert all(list(each.select_for_update(no_key=True)) for each in rows)
            is_locked.set()
            is_over.wait(60)
        connection.close()

    with ThreadPoolExecutor(1) as pool, connection.cursor() as cursor:
        holder = pool.submit(hold)
        assert is_locked.wait(60)
        cursor.execute("SET lock_timeout = '200ms'")
        try:
            yield
        finally:
            is_over.set()
            cursor.execute("RESET lock_timeout")
        holder.result()


@with_row_locks
def test_results_are_stored_while_every_row_that_they_share_is_locked(cast, settings):
    settings.ALOKA_LADDER = True
    versions = [cast.version(), cast.version()]
    event, other = cast.tournament(versions), cast.tournament(versions)
    cast.worker.cores = cast.worker.slots = 8
    cast.worker.save()
    challenge = challenges.challenge(cast.owner.pk, *versions, games=2)
    refitting.refit("awale")
    sweep.sweep()
    ladder = Match.objects.filter(kind="ladder", state="queued").first()

    shared = (Scale, Version, Bot, Worker)
    rows = (*(model.objects.all() for model in shared), Tournament.objects.filter(pk=other.pk))
    with locked_elsewhere(*rows):
        for match in (event.matches.get(), ladder, challenge):
            cast.play_slice(match)

    event.refresh_from_db()
    assert (event.status, Game.objects.count(), Fault.objects.count()) == ("finished", 6, 0)


@with_row_locks
def test_a_result_is_kept_while_its_own_tournament_is_locked(cast):
    tournament = cast.tournament(4, format="single-elimination")
    endings = [finishing(cast, match) for match in tournament.matches.all()]
    with locked_elsewhere(Tournament.objects.all()):
        for end in endings:
            end()
    sweep.sweep()

    tournament.refresh_from_db()
    assert (tournament.matches_played, tournament.games_played) == (2, 4)
    assert tournament.matches.get(round=2).state == "queued"


def test_a_semifinal_that_ends_during_an_advance_does_not_end_the_knockout(cast, monkeypatch):
    tournament = cast.tournament(4, format="single-elimination")
    end_first, end_second = (finishing(cast, match) for match in tournament.matches.all())
    store_next = next_matches._store_next

    def end_the_other_just_too_late(tournament):
        store_next(tournament)
        monkeypatch.setattr(results, "follow_up", lambda match: None)
        end_second()
        monkeypatch.undo()

    monkeypatch.setattr(next_matches, "_store_next", end_the_other_just_too_late)
    end_first()
    assert Tournament.objects.get().status == "running"
    sweep.sweep()

    assert (cast.play(tournament).status, tournament.matches_played) == ("finished", 3)


def test_of_many_workers_one_gets_the_job(cast):
    match = cast.tournament(2).matches.get()
    claims = together(*[lambda: leases.claim_job(Match, match.pk, match.token)] * 4)

    assert sum(claim is not None for claim in claims) == 1


def test_two_organisers_start_an_event_once(cast):
    tournament = cast.tournament(4, format="single-elimination", start=False)
    outcomes = together(*[lambda: starting.start(tournament)] * 2)

    assert sum(isinstance(outcome, RefusedError) for outcome in outcomes) == 1
    assert tournament.matches.count() == 2


def test_uploads_at_once_make_one_bot_with_numbered_versions(cast):
    owner, upload = cast.owner.pk, Upload("bot.py", b"print('ready')\n")
    together(*[lambda: uploads.upload_version(owner, "twin", "awale", upload)] * 3)

    assert sorted(Version.objects.values_list("number", flat=True)) == [1, 2, 3]
    assert Version.objects.values("bot").distinct().count() == 1
