from decimal import Decimal
from fractions import Fraction
from math import comb

import pytest

from aloka_tournaments.clubs.assignments import misjudging
from aloka_tournaments.clubs.assignments.typed_numbers import read_percentage, read_points
from aloka_tournaments.models.assignments import needed_score
from aloka_tournaments.refusals import RefusedError


def test_a_score_exactly_at_the_pass_mark_passes_whatever_floats_make_of_it():
    for games in range(2, 202, 2):
        for percent in range(101):
            halves = -(-2 * games * percent // 100)
            assert needed_score(games, percent / 100) == halves / 2
    assert needed_score(6, 2 / 3) == 4


@pytest.mark.parametrize(("games", "percent"), [(40, 60), (10, 55), (2, 50), (200, 30), (20, 90)])
def test_the_chances_of_misjudging_are_the_binomials(games, percent):
    def passes(true_percent):
        p = Fraction(true_percent, 100)
        enough = (won for won in range(games + 1) if 100 * won >= percent * games)
        return sum(comb(games, won) * p**won * (1 - p) ** (games - won) for won in enough)

    failed = misjudging.wrongly_failed(games, percent / 100)
    passed = misjudging.wrongly_passed(games, percent / 100)

    assert failed.chance == pytest.approx(float(1 - passes(percent + 10)), abs=1e-12)
    assert passed.chance == pytest.approx(float(passes(percent - 10)), abs=1e-12)


def test_no_bot_is_a_tenth_beyond_an_extreme_mark():
    assert misjudging.wrongly_failed(40, 0.95) is None
    assert misjudging.wrongly_passed(40, 0.05) is None


def test_numbers_are_read_as_people_type_them():
    for typed in ("2.5", "2,5", " 2,50 pts", 2.5, "２．５"):
        assert read_points(typed) == Decimal("2.5")
    for typed in ("60", "60%", "60\xa0%", "60,0"):
        assert read_percentage(typed) == 0.6
    for typed in ("", "-1", "1,000", "1001", "0.125", "nan", "1e3", float("inf")):
        with pytest.raises(RefusedError, match="Points are a number"):
            read_points(typed)
    for typed in ("0.6", "1", "101", "half"):
        with pytest.raises(RefusedError, match="percentage"):
            read_percentage(typed)
