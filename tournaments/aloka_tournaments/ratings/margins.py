"""95% margins of each strength less the field's mean.

Games say nothing of where the whole field stands, so a strength's own deviation would stay near
the prior's however many were played.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import inv

from aloka_tournaments.ratings.results import PRIOR_PRECISION, Floats, Integers, Results
from aloka_tournaments.ratings.scale import DEVIATIONS_95, ELO_PER_LOGIT
from aloka_tournaments.ratings.solving import Solver

MOST_EXACT = 2000
"""Versions. The exact way takes memory as the square of their number, and time as its cube."""
SAMPLES = 64
"""One for each bit of a hash."""
_TOLERANCE = 3e-4

OnSample = Callable[[int], None]


def find_margins(results: Results, peak: Floats, on_sample: OnSample) -> Floats:
    if results.size <= MOST_EXACT:
        variances = _exact_variances(results, peak)
    else:
        variances = _sampled_variances(results, peak, on_sample)
    return DEVIATIONS_95 * ELO_PER_LOGIT * np.sqrt(variances)


def _exact_variances(results: Results, peak: Floats) -> Floats:
    information = results.information(peak).toarray()
    covariance = inv(information, overwrite_a=True, check_finite=False)[:-1, :-1]
    with_mean = covariance.mean(axis=1)
    variances: Floats = covariance.diagonal() - 2 * with_mean + with_mean.mean()
    return variances


def _sampled_variances(results: Results, peak: Floats, on_sample: OnSample) -> Floats:
    """Shake every result by its own doubt, and see how far each strength moves.

    Most of a variance is what would be left if all opponents were known exactly. That part is one
    over the diagonal, so only the rest is sampled. The shakes follow from the versions' ids, so a
    margin does not jump from one refit to the next.
    """
    information = results.information(peak)
    solver, diagonal = Solver(information), information.diagonal()
    doubts = np.sqrt(results.weights(peak))
    own_bits = _hashes(np.append(results.versions, -1))
    pair_bits = _hashes(own_bits[results.south] + 3 * own_bits[results.north])
    # A strength is itself a part of the mean.
    share = 1 - 1 / results.size
    squares = np.zeros(results.size)
    for sample in range(SAMPLES):
        shake = results.spread(doubts * _signs(pair_bits, sample))
        shake += np.sqrt(PRIOR_PRECISION) * _signs(own_bits, sample)
        moved = solver.solve(shake, _TOLERANCE)
        by_itself = (np.asarray(information @ moved) / diagonal)[:-1]
        squares += (moved[:-1] - moved[:-1].mean() - share * by_itself) ** 2
        on_sample(sample + 1)
    variances: Floats = share**2 / diagonal[:-1] + squares / SAMPLES
    return variances


def _hashes(numbers: Integers | NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64. numpy's generators cannot take a seed for each of millions of values."""
    bits = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits


def _signs(hashes: NDArray[np.uint64], bit: int) -> NDArray[np.int8]:
    byte = hashes.view(np.uint8)[bit // 8 :: 8]
    return 1 - 2 * (byte >> bit % 8 & 1).astype(np.int8)
