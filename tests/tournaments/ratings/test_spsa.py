from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_sandbox.uploads.options import LARGEST_VALUE, Option
from aloka_tournaments.ratings.spsa import Spsa
from benchmarks.tuning_simulated import SHAPES, recovered

NUMBERS = st.integers(-LARGEST_VALUE, LARGEST_VALUE) | st.floats(-LARGEST_VALUE, LARGEST_VALUE)


@pytest.mark.parametrize("shape", SHAPES)
def test_it_recovers_most_of_what_the_defaults_give_away(shape):
    assert mean(recovered(shape, 3, 200, 1000, seed) for seed in range(4)) > 0.8


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(NUMBERS, min_size=3, max_size=3), st.lists(st.sampled_from([0, 0.5, 2]), max_size=9)
)
def test_every_value_is_in_its_range_and_of_its_kind(numbers, results):
    low, default, high = sorted(numbers)
    option = Option("a", default, low, high)
    tuner = Spsa([option], 9, 1)
    for points in results:
        tuner.learn(duel := tuner.propose(), points)
        for values in (*duel, tuner.best()):
            value = values.get("a", default)
            assert low <= value <= high
            assert Option("a", value, low, high).is_whole == option.is_whole


def test_level_pairs_leave_the_defaults_exactly_and_a_fixed_option_is_never_moved():
    tuner = Spsa([Option("free", 0.123456789, 0, 1), Option("fixed", 3, 3, 3)], 50, 1)
    for _ in range(50):
        tuner.learn(duel := tuner.propose(), 1)
        assert duel.first.keys() == {"free"}
    assert tuner.best() == {"free": 0.123456789, "fixed": 3}


@pytest.mark.parametrize("default", [0, 1])
def test_a_switch_is_turned_to_the_side_that_wins(default):
    tuner = Spsa([Option("on", default, 0, 1)], 100, 1)
    for _ in range(100):
        first, second = duel = tuner.propose()
        tuner.learn(duel, 1 + abs(first["on"] - default) - abs(second["on"] - default))
    assert tuner.best() == {"on": 1 - default}


def test_the_seed_decides_the_duels():
    def duels(seed):
        tuner = Spsa([Option("a", 0.5, 0, 1)], 20, seed)
        return [tuner.propose() for _ in range(20)]

    assert duels(1) == duels(1) != duels(2)
