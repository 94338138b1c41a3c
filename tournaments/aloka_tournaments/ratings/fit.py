"""Elo from the whole history at once: a Bradley-Terry fit with a term for moving first.

The log-posterior is strictly concave, so it has one peak, and Newton's method finds it.
"""

from typing import NamedTuple

import numpy as np

from aloka_tournaments.ratings.margins import OnSample, find_margins
from aloka_tournaments.ratings.results import Floats, Results, Rows
from aloka_tournaments.ratings.scale import ELO_PER_LOGIT, PRIOR_MEAN, PROVISIONAL_MARGIN
from aloka_tournaments.ratings.solving import Solver

_CLOSE_ENOUGH = 1e-4 / ELO_PER_LOGIT
_ROUGHEST, _FINEST = 0.05, 1e-9


class Estimate(NamedTuple):
    elo: float
    margin: float
    games: int
    cut_off: bool

    @property
    def provisional(self) -> bool:
        return self.cut_off or self.margin > PROVISIONAL_MARGIN


class Fit(NamedTuple):
    """An estimate for each version that has played, and what moving first is worth in Elo."""

    estimates: dict[int, Estimate]
    first_move: float


def fit_ratings(
    tallies: Rows, *, anchor: int | None = None, on_sample: OnSample = lambda _count: None
) -> Fit:
    """Rate every version in the tallies. The anchor is shown as 1500 once it has played.

    A tally is the ids of South and North, then South's wins, draws and losses in distinct games.
    """
    results = Results.gather(tallies)
    if not results.size:
        return Fit({}, 0.0)
    peak = _find_peak(results)
    versions: list[int] = results.versions.tolist()
    strengths = peak[:-1]
    if anchor is not None and anchor in versions:
        strengths = strengths - strengths[versions.index(anchor)]
    columns = zip(
        (PRIOR_MEAN + ELO_PER_LOGIT * strengths).tolist(),
        find_margins(results, peak, on_sample).tolist(),
        results.games_by_version().tolist(),
        results.cut_off().tolist(),
        strict=True,
    )
    estimates = dict(zip(versions, map(Estimate._make, columns), strict=True))
    return Fit(estimates, float(ELO_PER_LOGIT * peak[-1]))


def _find_peak(results: Results) -> Floats:
    unknowns = np.zeros(results.size + 1)
    gradient = results.gradient(unknowns)
    tolerance = _ROUGHEST
    while True:
        step = Solver(results.information(unknowns)).solve(gradient, tolerance)
        # Lopsided results can make a full step overshoot, so halve it until it brings the peak
        # nearer. Gradients measure that: the log-posterior itself is lost in rounding up here.
        while (length := np.abs(step).max()) >= _CLOSE_ENOUGH:
            after = results.gradient(unknowns + step)
            if after @ step > -0.5 * (gradient @ step):
                break
            step /= 2
        else:
            if tolerance == _FINEST:
                return unknowns + step
            after = results.gradient(unknowns + step)
        unknowns, gradient = unknowns + step, after
        # A rough step will do far from the peak, but only a fine one can tell that it is reached.
        tolerance = np.clip(length**2, _FINEST, _ROUGHEST)
