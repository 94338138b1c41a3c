import json
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from aloka_tournaments.ratings.comparison import (
    LLR_BOUND,
    PairCounter,
    Sprt,
    compare,
    compare_for_readers,
    is_clear_lead,
)
from tests.support.parts import reference_file

counts = st.lists(st.sampled_from([0, 0, 1, 2, 30, 50_000]), min_size=5, max_size=5)


@pytest.fixture(scope="module")
def reference():
    return json.loads(reference_file("sprt-vectors.json").read_text())


def test_the_gap_its_interval_and_the_superiority_agree_with_the_reference(reference):
    assert len(reference["vectors"]) == 21
    for vector in reference["vectors"]:
        found = compare(vector["counts"])
        names = ["elo", "elo95_low", "elo95_high", "elo95_half_width", "los"]
        assert [found.elo, found.low, found.high, found.margin, found.superiority] == pytest.approx(
            [vector[name] for name in names], abs=2e-6
        )
        assert found.uniform == vector["degenerate"]


def test_the_likelihood_ratio_agrees_with_the_reference(reference):
    assert pytest.approx(reference["conventions"]["llr_upper"], abs=1e-6) == LLR_BOUND
    # The others state their hypotheses in normalised Elo, a unit that the test does not take.
    logistic = [vector for vector in reference["vectors"] if vector["model"] == "logistic"]
    assert len(logistic) == 13
    for vector in logistic:
        llr = Sprt(vector["elo0"], vector["elo1"]).llr(vector["counts"])
        assert llr == pytest.approx(vector["llr"], abs=2e-6)


def test_the_likelihood_ratio_agrees_with_a_general_purpose_optimiser():
    seen, scores = np.array([7, 4, 31, 9, 16]), np.linspace(0, 1, 5)

    def best_log_likelihood(elo):
        mean = 1 / (1 + 10 ** (-elo / 400))
        return -minimize(
            lambda chances: -seen @ np.log(chances),
            np.full(5, 0.2),
            bounds=[(1e-6, 1)] * 5,
            constraints={"type": "eq", "fun": lambda each: [each.sum() - 1, each @ scores - mean]},
            tol=1e-12,
        ).fun

    expected = best_log_likelihood(40) - best_log_likelihood(-10)
    assert Sprt(-10, 40).llr(seen.tolist()) == pytest.approx(expected, abs=1e-5)


def test_three_quarters_of_the_points_is_191_elo():
    found = compare([0, 0, 500, 0, 500])
    assert found.elo == pytest.approx(400 * math.log10(3), abs=0.01)
    assert (found.low, found.high) == pytest.approx((176.8, 205.5), abs=0.1)


@given(counts=counts, elo=st.sampled_from([0.01, 5, 200, 1000]))
def test_swapping_the_versions_mirrors_every_figure(counts, elo):
    ours, theirs = compare(counts), compare(counts[::-1])
    assert -1200 < ours.low <= ours.elo <= ours.high < 1200
    assert (ours.elo, ours.low) == pytest.approx((-theirs.elo, -theirs.high), abs=1e-6)
    assert ours.superiority == pytest.approx(1 - theirs.superiority)
    assert Sprt(0, elo).llr(counts) == pytest.approx(-Sprt(-elo, 0).llr(counts[::-1]), abs=1e-4)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([0, 0, 0, 0, 0], None),
        ([0, 0, 0, 0, 3], None),
        ([20, 5, 40, 5, 22], None),
        ([0, 0, 0, 0, 30], "H1"),
        ([20, 5, 40, 5, 60], "H1"),
        ([60, 5, 40, 5, 20], "H0"),
        ([0, 0, 100, 0, 0], "H0"),
    ],
)
def test_the_test_stops_only_when_it_knows(counts, verdict):
    assert Sprt(0, 50).verdict(counts) == verdict


def test_bounds_are_read_with_signs_decimals_and_spaces():
    assert Sprt.parse(" -1.5, +4 ") == Sprt(-1.5, 4)
    for text in ("[0, 5]", "0 5", "(0;5)", "{0.00, 5.00}", "<0,5>", "elo0=0 elo1=5", "0..5", "0-5"):
        assert Sprt.parse(text) == Sprt(0, 5)
    for text in ("[−1,5 ; 0,5]", "-1,5 0,5", "-1,5, 0,5", "-1.5,.5"):
        assert Sprt.parse(text) == Sprt(-1.5, 0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "two numbers"),
        ("5", "two numbers"),
        ("0,5,10", "two numbers"),
        ("0,5,2,5", "comma could mark decimals"),
        ("a,b", "two numbers"),
        ("5,5", "less than the second"),
        ("10,0", "less than the second"),
        ("0,inf", "from -1000 to 1000"),
        ("nan,5", "from -1000 to 1000"),
    ],
)
def test_bad_bounds_are_refused_with_their_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Sprt.parse(text)


def test_a_repeated_pair_counts_once():
    counter = PairCounter()
    for _ in range(50):
        counter.add(("Ab", 1), ("Ac", 0.5))
    assert (counter.counts, counter.repeats) == ([0, 0, 0, 1, 0], 98)


def test_the_same_moves_from_the_other_seat_are_another_game():
    counter = PairCounter()
    counter.add(("Ab", 1), ("Ab", 0))
    assert (counter.counts, counter.repeats) == ([0, 0, 1, 0, 0], 0)


def test_a_new_game_beside_a_repeat_waits_for_one_from_the_other_seat():
    counter = PairCounter()
    counter.add(("Ab", 0), ("Ac", 0))
    counter.add(("Bb", 1), ("Ac", 0))
    assert counter.counts == [1, 0, 0, 0, 0]
    counter.add(("Cb", 0.5), ("Cc", 0))
    assert counter.counts == [1, 1, 0, 0, 0]
    counter.add(("Ab", 0), ("Dc", 1))
    assert (counter.counts, counter.repeats) == ([1, 1, 0, 0, 1], 2)


def test_games_are_remembered_in_the_store_that_is_given():
    seen = set()
    PairCounter(seen).add(("Ab", 1), ("Ac", 0))
    assert seen == {(0, "Ab"), (1, "Ac")}


def test_a_sweep_is_rough_and_grows_surer_with_its_length():
    short, long = (compare_for_readers([0, 0, 0, 0, pairs]) for pairs in (1, 20))

    assert short.uniform and long.uniform
    assert short.low < 0 < long.low
    assert 0.5 < short.superiority < 0.9 < long.superiority
    assert compare_for_readers([1, 0, 2, 0, 3]) == compare([1, 0, 2, 0, 3])


@pytest.mark.parametrize("pairs", [2, 3, 5, 25])
@pytest.mark.parametrize("draws", [0, 0.3])
def test_equal_versions_seldom_show_a_clear_lead(pairs, draws):
    chance, false_leads = random.Random(pairs), 0
    for _match in range(1000):
        halves = chance.choices([0, 1, 2], [1 - draws, 2 * draws, 1 - draws], k=2 * pairs)
        sums = [one + other for one, other in zip(halves[::2], halves[1::2], strict=True)]
        false_leads += is_clear_lead([sums.count(total) for total in range(5)])
    assert false_leads <= 40
    assert is_clear_lead([0, 0, 0, 0, pairs]) == (pairs >= 3)
