from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.events import life_cycle
from aloka_tournaments.jobs import leases, sweep
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches import challenge_turns, challenges
from aloka_tournaments.models import Match, Slice, Version
from tests.support.challenges import challenge_active, playing, queued, south_wins


@pytest.fixture(autouse=True)
def _four_cores(cast, monkeypatch):
    cast.worker.cores = cast.worker.slots = 4
    cast.worker.save()
    monkeypatch.setattr(challenge_turns, "_GRACE_SECONDS", 3600)


def cores(*matches):
    held = Counter(Slice.objects.filter(state__in=Slice.IN_FLIGHT).values_list("match", flat=True))
    return [held[match.pk] for match in matches]


def finish_oldest(cast):
    piece = Slice.objects.filter(state="queued").order_by("sent_at", "first_pair").first()
    playing(cast, piece, pairs=1, judge=south_wins)()
    return piece.match


def let_time_pass():
    Slice.objects.update(sent_at=timezone.now() - timedelta(hours=2))
    sweep.sweep()


@pytest.mark.parametrize(("ladder_games", "shares"), [(60, ([4], 0)), (59, ([3], 1))])
def test_a_test_leaves_the_ladder_a_core_only_for_newcomers(cast, settings, ladder_games, shares):
    settings.ALOKA_LADDER = True
    match = challenge_active(cast)
    cast.version(owner=cast.other)
    Version.objects.update(ladder_games=ladder_games)
    refitting.refit("awale")
    ladder = Match.objects.filter(kind="ladder", state="queued")

    sweep.sweep()
    finish_oldest(cast)
    sweep.sweep()
    assert (cores(match), ladder.count()) == shares

    challenges.stop(match)
    assert ladder.count() > 1


def test_users_share_the_cores_however_many_tests_each_has(cast):
    many = [challenge_active(cast) for _ in range(3)]
    one = challenge_active(cast, owner=cast.other)
    assert cores(*many, one) == [4, 0, 0, 0]

    finish_oldest(cast)
    assert cores(one) == [1]
    served = Counter(finish_oldest(cast) for _ in range(24))

    assert (sum(cores(*many)), cores(one)) == (2, [2])
    assert all(served[match] for match in many)


def test_more_users_than_cores_take_turns(cast):
    cast.worker.slots = 1
    cast.worker.save()
    tests = [challenge_active(cast, owner=cast.user(name)) for name in "abc"]
    assert [finish_oldest(cast) for _ in range(6)] == tests * 2


def test_a_newcomer_does_not_wait_for_another_users_slow_games(cast):
    slow = challenge_active(cast)
    stores = [playing(cast, piece) for piece in queued(slow)]
    new = challenge_active(cast, owner=cast.other)

    let_time_pass()

    assert cores(slow, new) == [2, 2]
    stores[0]()
    with pytest.raises(leases.ClaimLostError):
        stores[3]()
    assert [piece.first_pair for piece in queued(slow)] == [2]


def test_a_quick_newcomer_is_not_kept_waiting_when_slow_users_have_one_core_each(cast):
    cast.worker.slots = 1
    cast.worker.save()
    slow = challenge_active(cast, time_control="1s")
    quick = challenge_active(cast, owner=cast.other, time_control="100ms", sprt="0,5")

    let_time_pass()

    # Ten of its pairs are allowed as much time as one of the other's.
    assert [finish_oldest(cast) for _ in range(11)] == [quick] * 10 + [slow]


def test_a_test_gets_only_the_cores_that_tournaments_leave(cast):
    match = challenge_active(cast)
    cast.tournament(2)
    finish_oldest(cast)
    assert cores(match) == [3]

    large = cast.tournament(8)
    assert cores(match) == [3]
    let_time_pass()
    assert cores(match) == [0]

    life_cycle.cancel(large)
    sweep.sweep()
    assert [piece.first_pair for piece in queued(match)] == [1, 2, 3]


def test_a_plain_challenge_goes_on_during_a_tournament(cast):
    cast.tournament(8)
    slow = challenge_active(cast, sprt=None, time_control="1s")
    test, plain = challenge_active(cast), challenge_active(cast, sprt=None)
    let_time_pass()
    assert cores(slow, test, plain) == [0, 0, 2]


def test_it_runs_only_so_far_ahead_of_a_slice_that_does_not_end(cast, monkeypatch):
    monkeypatch.setattr(challenge_turns, "_SLICES_AHEAD_FOR_EACH_CORE", 2)
    monkeypatch.setattr("aloka_tournaments.matches.challenge_results.MOST_PAIRS_IN_A_SLICE", 1)
    match = challenge_active(cast, sprt="0,1")
    first = playing(cast, queued(match)[0])
    while queued(match):
        finish_oldest(cast)
    assert match.slices.count() == 8

    first()

    assert (match.games.count(), cores(match)) == (16, [4])


def test_a_stalled_test_leaves_the_cores_to_others(cast):
    stalled, other = challenge_active(cast), challenge_active(cast)
    stalled.slices.update(state="stalled")
    sweep.sweep()
    assert cores(stalled, other) == [0, 4]
