import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

from aloka_tournaments.ratings import margins
from aloka_tournaments.ratings.fit import PROVISIONAL_MARGIN, fit_ratings


def simulate(elos, games, seed, first_move=0):
    chance = np.random.default_rng(seed)
    tallies = []
    for south, south_elo in enumerate(elos):
        for north, north_elo in enumerate(elos):
            if south != north:
                score = 1 / (1 + 10 ** ((north_elo - south_elo - first_move) / 400))
                draw = 0.3 * score * (1 - score)
                odds = [score - draw / 2, draw, 1 - score - draw / 2]
                tallies.append((south, north, *chance.multinomial(games, odds).tolist()))
    return tallies


def misfit(unknowns, tallies):
    """The negative log-posterior as docs/ratings.md states it, in hundreds of Elo from 1500."""
    south, north, wins, draws, losses = np.array(tallies).T
    elos, first_move = 100 * unknowns[:-1], 100 * unknowns[-1]
    score = 1 / (1 + 10 ** (-(elos[south] - elos[north] + first_move) / 400))
    fit = (wins + draws / 2) @ np.log(score) + (losses + draws / 2) @ np.log(1 - score)
    return (elos @ elos + first_move**2) / (2 * 1000**2) - fit


HISTORIES = {
    "a full field": simulate([0, 50, 120, 200, 380, 400, 700, 900], 20, seed=1, first_move=40),
    "few games": simulate([0, 100, 200, 300, 400], 1, seed=2),
    "an unbeaten version": [(0, 1, 6, 1, 3), (1, 0, 4, 2, 4), (2, 0, 30, 0, 0), (1, 2, 0, 0, 30)],
    "two groups": [(0, 1, 6, 1, 3), (1, 0, 4, 2, 4), (2, 3, 9, 0, 1), (3, 2, 2, 0, 8)],
    "one game": [(0, 1, 1, 0, 0)],
}


@pytest.mark.parametrize("tallies", HISTORIES.values(), ids=HISTORIES)
def test_the_fit_agrees_with_a_general_purpose_optimiser(tallies):
    fit = fit_ratings(tallies)
    start = np.zeros(len(fit.estimates) + 1)
    found = minimize(misfit, start, (tallies,), method="BFGS", jac="3-point", tol=1e-8).x
    elos = [estimate.elo for estimate in fit.estimates.values()]
    assert elos == pytest.approx(1500 + 100 * found[:-1], abs=0.1)
    assert fit.first_move == pytest.approx(100 * found[-1], abs=0.1)


@pytest.mark.parametrize("tallies", HISTORIES.values(), ids=HISTORIES)
def test_margins_agree_with_the_curvature_measured_numerically(tallies):
    fit = fit_ratings(tallies)
    size = len(fit.estimates)
    peak = np.array([each.elo - 1500 for each in fit.estimates.values()] + [fit.first_move]) / 100

    def curvature(one, other):
        corners = [(a * b, peak + a * one + b * other) for a in (1, -1) for b in (1, -1)]
        return sum(sign * misfit(corner, tallies) for sign, corner in corners) / (4 * 0.01**2)

    steps = 0.01 * np.eye(size + 1)
    covariance = np.linalg.inv([[curvature(one, other) for one in steps] for other in steps])
    less_mean = np.eye(size) - 1 / size
    deviations = 100 * np.sqrt(np.diag(less_mean @ covariance[:-1, :-1] @ less_mean))
    margins = [estimate.margin for estimate in fit.estimates.values()]
    assert margins == pytest.approx(1.96 * deviations, rel=1e-3)


def test_known_strengths_and_the_worth_of_moving_first_are_recovered():
    fit = fit_ratings(simulate([0, 100, 400], 50_000, seed=3, first_move=60), anchor=0)
    assert [each.elo for each in fit.estimates.values()] == pytest.approx([1500, 1600, 1900], abs=5)
    assert fit.first_move == pytest.approx(60, abs=5)
    assert all(each.margin < 3 and not each.provisional for each in fit.estimates.values())


def test_two_draws_are_worth_a_win_and_a_loss():
    assert fit_ratings([(1, 2, 5, 4, 1)]) == fit_ratings([(1, 2, 7, 0, 3)])


def test_the_anchor_shifts_every_rating_alike_and_no_margin():
    tallies = HISTORIES["a full field"]
    free, pinned = fit_ratings(tallies).estimates, fit_ratings(tallies, anchor=2).estimates
    assert pinned[2].elo == 1500
    for version, estimate in free.items():
        assert pinned[version].elo == pytest.approx(estimate.elo - free[2].elo + 1500)
        assert pinned[version].margin == estimate.margin


def test_until_the_anchor_has_played_the_mean_is_1500():
    estimates = fit_ratings(HISTORIES["a full field"], anchor=99).estimates
    assert np.mean([each.elo for each in estimates.values()]) == pytest.approx(1500)


versions = st.sampled_from([3, 4, 17, 18, 900, 2**40])
counts = st.sampled_from([0, 0, 1, 2, 7, 1000, 1_000_000])
rows = st.lists(st.tuples(versions, versions, counts, counts, counts), max_size=15)


@settings(max_examples=60)
@given(tallies=rows, seed=st.integers())
def test_the_order_and_grouping_of_games_change_nothing(tallies, seed):
    split = [(south, north, wins, 0, 0) for south, north, wins, _, _ in tallies]
    split += [(south, north, 0, draws, losses) for south, north, _, draws, losses in tallies]
    random.Random(seed).shuffle(split)
    assert fit_ratings(iter(split)) == fit_ratings(tallies)


@settings(max_examples=200)
@given(tallies=rows)
def test_any_history_gets_finite_ratings_that_explain_each_versions_points(tallies):
    estimates, first_move = fit_ratings(tallies)
    unexplained = dict.fromkeys(estimates, 0.0)
    for south, north, wins, draws, losses in tallies:
        if south != north and (games := wins + draws + losses):
            gap = estimates[south].elo - estimates[north].elo + first_move
            surprise = wins + draws / 2 - games / (1 + 10 ** (-gap / 400))
            unexplained[south] += surprise
            unexplained[north] -= surprise
    for version, estimate in estimates.items():
        prior_pull = (estimate.elo - 1500) / 1000**2 * 400 / math.log(10)
        assert unexplained[version] == pytest.approx(prior_pull, abs=1e-4)
        assert 0 < estimate.margin < 2000


def test_a_version_that_won_every_game_is_finite_and_provisional():
    tallies = simulate([0] * 12, 20, seed=4)
    tallies += [
        row for other in range(12) for row in [(50, other, 99, 0, 0), (other, 50, 0, 0, 99)]
    ]
    estimates = fit_ratings(tallies, anchor=0).estimates
    assert 2500 < estimates[50].elo < 4000
    assert estimates[50].margin > PROVISIONAL_MARGIN
    assert [version for version, each in estimates.items() if each.provisional] == [50]


def test_a_group_that_never_met_the_rest_is_cut_off():
    tallies = [*simulate([0] * 40, 4, seed=5), (50, 51, 500, 0, 500), (51, 50, 500, 0, 500)]
    estimates = fit_ratings(tallies).estimates
    assert [version for version, each in estimates.items() if each.cut_off] == [50, 51]
    assert [version for version, each in estimates.items() if each.provisional] == [50, 51]


def test_two_equal_groups_are_both_cut_off():
    assert all(each.cut_off for each in fit_ratings(HISTORIES["two groups"]).estimates.values())


def test_games_are_counted_in_both_seats_and_not_against_oneself():
    tallies = [(7, 9, 2, 1, 0), (9, 7, 0, 0, 4), (7, 7, 5, 0, 0), (7, 8, 0, 0, 0)]
    estimates = fit_ratings(tallies).estimates
    assert {version: each.games for version, each in estimates.items()} == {7: 7, 9: 7}


def test_no_games_give_no_ratings():
    assert fit_ratings([], anchor=1) == ({}, 0)


def test_a_negative_tally_is_refused():
    with pytest.raises(ValueError, match="negative"):
        fit_ratings([(1, 2, 3, 0, -1)])


def sparse_history(size, reach):
    """Each version meets 10 others, at most `reach` places from it."""
    chance = np.random.default_rng(4)
    south = np.arange(size).repeat(10)
    north = (south + chance.integers(1, reach, len(south))) % size
    return np.column_stack([south, north, chance.multinomial(2, [0.5, 0.1, 0.4], len(south))])


@pytest.mark.parametrize("reach", [15, 300], ids=["a long chain", "random opponents"])
def test_sampled_margins_are_close_to_the_exact_ones(reach, monkeypatch):
    tallies = sparse_history(300, reach)
    exact = fit_ratings(tallies)
    monkeypatch.setattr(margins, "MOST_EXACT", 299)
    sampled = fit_ratings(tallies)
    ratios = np.array([sampled.estimates[v].margin / exact.estimates[v].margin for v in range(300)])
    assert 0 < np.abs(ratios - 1).max() < 0.15
    assert ratios.mean() == pytest.approx(1, abs=0.03)


def test_a_newcomer_hardly_moves_the_sampled_margins_of_others(monkeypatch):
    monkeypatch.setattr(margins, "MOST_EXACT", 10)
    tallies = sparse_history(300, 15)
    before = fit_ratings(tallies).estimates
    after = fit_ratings(np.vstack([tallies, [-5, 0, 5, 0, 5], [0, -5, 5, 0, 5]])).estimates
    assert max(abs(after[v].margin / before[v].margin - 1) for v in range(1, 300)) < 0.01
