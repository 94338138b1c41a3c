import argparse
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aloka_tournaments.ratings.fit import fit_ratings
from aloka_tournaments.ratings.ladder import (
    DEFAULT_BUDGET,
    RESTING_MARGIN,
    choose_pairings,
)
from aloka_tournaments.ratings.rungs import Rung
from benchmarks.ladder_efficiency import ladder
from benchmarks.simulated_players import Players

SETTLED = [Rung(version, 1000 + 200 * version, 30, 100) for version in range(8)]


def test_a_ladder_of_small_margins_rests():
    assert choose_pairings(SETTLED, 4) == []


@pytest.mark.parametrize("rungs", [[], [Rung(1)]])
def test_fewer_than_two_versions_have_nothing_to_play(rungs):
    assert choose_pairings(rungs, 4) == []


def test_an_upload_wakes_a_ladder_whose_budgets_are_spent():
    spent = [rung._replace(games=DEFAULT_BUDGET) for rung in SETTLED]
    assert [first for first, _ in choose_pairings([*spent, Rung(20)], 4)] == [20] * 4


def test_every_new_version_plays_before_any_other():
    doubtful = [Rung(10, 1500, 1900, 2), Rung(11, 1500, 1900, 2)]
    pairings = choose_pairings([*SETTLED, *doubtful, Rung(20), Rung(21), Rung(22)], 3)
    assert pairings[0][0] >= 20
    assert {20, 21, 22} <= {version for pairing in pairings for version in pairing}


@pytest.mark.parametrize(("elo", "neighbour"), [(1010, 0), (1590, 3), (2420, 7)])
def test_the_least_known_version_meets_a_close_opponent(elo, neighbour):
    rungs = [*SETTLED, Rung(10, 1800, 70, 50), Rung(11, elo, 200, 10)]
    assert choose_pairings(rungs, 1) == [(11, neighbour)]


def test_groups_that_never_met_are_brought_together():
    rungs = [Rung(version, 1500, 980, 100) for version in range(4)]
    [pairing] = choose_pairings(rungs, 1, encounters=[(0, 1, 100, 0), (2, 3, 100, 0)])
    assert {version // 2 for version in pairing} == {0, 1}


def test_pending_pairings_are_counted_on():
    rungs = [*SETTLED, Rung(10, 1200, 200, 10), Rung(11, 2200, 190, 10)]
    [first] = choose_pairings(rungs, 1)
    [second] = choose_pairings(rungs, 1, pending=[first, (10, 99)])
    assert (first[0], second[0]) == (10, 11)
    assert choose_pairings(rungs, 2) == [first, second]


def test_a_version_stops_asking_at_its_budget():
    rungs = [*SETTLED, Rung(10, 1500, 400, 14)]
    assert len(choose_pairings(rungs, 9, budget=20)) == 3
    assert len(choose_pairings(rungs, 9, budget=20, pending=[(3, 10)])) == 2
    assert choose_pairings(rungs, 9, budget=14) == []


@pytest.mark.parametrize(
    ("encounters", "dropped"),
    [
        ([(1, 2, 4, 2)], False),
        ([(1, 2, 6, 4)], True),
        ([(1, 2, 3, 2), (2, 1, 3, 2)], True),
        ([(1, 2, 100, 10)], False),
        ([(1, 99, 100, 98)], False),
    ],
)
def test_a_pairing_that_mostly_repeats_its_games_is_dropped(encounters, dropped):
    rungs = [Rung(1, 1500, 300, 6), Rung(2, 1500, 300, 6)]
    assert (choose_pairings(rungs, 1, encounters=encounters) == []) == dropped


def test_a_dropped_pairing_gives_way_to_another_opponent():
    rungs = [*SETTLED, Rung(10, 1590, 200, 10)]
    assert choose_pairings(rungs, 1, encounters=[(3, 10, 10, 8)]) in ([(10, 2)], [(10, 4)])


ratings = st.just((None, None)) | st.tuples(st.floats(-2000, 6000), st.floats(1, 2000))


@given(
    known=st.lists(st.tuples(ratings, st.integers(0, 500)), min_size=2, max_size=10),
    encounters=st.lists(
        st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(0, 10_000), st.just(0))
    ),
)
def test_each_pairing_serves_a_version_that_asked_for_it(known, encounters):
    rungs = [Rung(version, *rating, games) for version, (rating, games) in enumerate(known)]
    asking = {
        rung.version
        for rung in rungs
        if rung.games < DEFAULT_BUDGET and (rung.margin is None or rung.margin > RESTING_MARGIN)
    }
    with np.errstate(divide="raise", invalid="raise"):
        pairings = choose_pairings(rungs, 5, encounters=encounters)
    assert bool(pairings) == bool(asking)
    assert all(first in asking and first != second for first, second in pairings)
    assert choose_pairings(rungs[::-1], 5, encounters=encounters[::-1]) == pairings


def test_a_simulated_ladder_comes_to_rest_with_true_ratings():
    players = Players(argparse.Namespace(players=10, draws=0.08, seed=1), spread=200)
    for _ in ladder(players, batch=5):
        assert players.games <= 10 * DEFAULT_BUDGET
    fit = players.fit()
    assert max(each.margin for each in fit.estimates.values()) <= RESTING_MARGIN
    assert np.abs(players.errors(fit)).max() < 2 * RESTING_MARGIN
    opponents = Counter(south for south, *_ in players.tallies())
    assert min(opponents.values()) > 1


@pytest.mark.slow
def test_the_ladders_own_choices_do_not_stretch_the_scale():
    stretches = []
    for trial in range(3):
        players = Players(argparse.Namespace(players=100, draws=0.08, seed=2), trial)
        fit = next(fit for fit in ladder(players, batch=25) if players.games >= 4000)
        stretches.append(np.polyfit(players.elos, players.errors(fit), 1)[0])
    assert abs(np.mean(stretches)) < 0.08


CROWD = [Rung(version, 1000 + version, 30, 100) for version in range(1000)]


def test_in_a_crowd_newcomers_go_first_and_all_stop_at_their_budget():
    rungs = [*CROWD, Rung(2000, 1500, 1900, 2), Rung(2001), Rung(2002)]
    assert choose_pairings(CROWD, 4) == []
    pairings = choose_pairings(rungs, 99, budget=6, pending=[(2001, 5)])
    assert pairings[0][0] == 2002
    assert Counter(first for first, _ in pairings) == {2000: 2, 2001: 2, 2002: 3}


def test_in_a_crowd_a_well_known_leader_meets_the_strongest():
    pairings = choose_pairings([*CROWD, Rung(2000, 2400, 300, 300)], 20)
    assert len(pairings) == 20 and min(second for _, second in pairings) > 700


def test_in_a_crowd_a_pairing_that_repeats_is_dropped():
    rungs = [*CROWD, Rung(2000, 1500, 300, 6)]
    encounters = [row for v in range(0, 1000, 2) for row in ((v, 2000, 3, 2), (2000, v, 3, 2))]
    pairings = choose_pairings(rungs, 20, encounters=encounters)
    assert [second % 2 for _, second in pairings] == [1] * 20


@pytest.mark.slow
def test_in_a_crowd_the_margins_still_hold_the_truth():
    players = Players(argparse.Namespace(players=2100, draws=0.08, seed=1))
    assert 0.93 <= players.coverage(fit_ratings(players.ladder_games(63_000, refits=10))) <= 0.97
