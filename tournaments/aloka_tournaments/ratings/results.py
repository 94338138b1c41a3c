"""The games that a fit reads, and the slope and curvature of its log-posterior.

The unknowns, in log-odds, are one strength for each version and then the first-move term.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, diags_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from aloka_tournaments.ratings.scale import ELO_PER_LOGIT, PRIOR_DEVIATION

PRIOR_PRECISION = (ELO_PER_LOGIT / PRIOR_DEVIATION) ** 2

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Rows = Iterable[tuple[int, ...]] | Integers


def as_table(rows: Rows, columns: int) -> Integers:
    if isinstance(rows, np.ndarray):
        return rows.reshape(-1, columns)
    return np.fromiter(chain.from_iterable(rows), dtype=np.int64).reshape(-1, columns)


@dataclass(frozen=True)
class Results:
    """Games and South's points for each ordered pair. Seats are indices into `versions`."""

    versions: Integers
    south: Integers
    north: Integers
    games: Floats
    points: Floats

    @classmethod
    def gather(cls, tallies: Rows) -> "Results":
        """Merge and sort the rows, so that their order cannot reach even the last digit."""
        rows = as_table(tallies, 5)
        if (rows[:, 2:] < 0).any():
            raise ValueError("A tally cannot hold a negative number of games.")
        counts = (rows[:, 0] != rows[:, 1]) & rows[:, 2:].any(axis=1)
        versions, seats = np.unique(rows[counts, :2], return_inverse=True)
        south, north = seats.reshape(-1, 2).T
        wins, draws, losses = rows[counts, 2:].T
        pairs, pair_of_row = np.unique(south * len(versions) + north, return_inverse=True)
        return cls(
            versions,
            *np.divmod(pairs, len(versions)),
            games=_sums(pair_of_row, wins + draws + losses, len(pairs)),
            points=_sums(pair_of_row, wins + draws / 2, len(pairs)),
        )

    @property
    def size(self) -> int:
        return len(self.versions)

    def games_by_version(self) -> Integers:
        as_south, as_north = self._by_seat(self.games)
        return (as_south + as_north).astype(np.int64)

    def cut_off(self) -> NDArray[np.bool_]:
        """Which versions no chain of games links with most of the field."""
        links = coo_array((self.games, (self.south, self.north)), shape=(self.size, self.size))
        _, groups = connected_components(links, directed=False)
        return 2 * np.bincount(groups)[groups] <= self.size

    def gradient(self, unknowns: Floats) -> Floats:
        surprise = self.points - self.games * self._expected(unknowns)
        return self.spread(surprise) - PRIOR_PRECISION * unknowns

    def spread(self, values: Floats) -> Floats:
        """Add each pair's value to South and to the first-move term, and take it from North."""
        as_south, as_north = self._by_seat(values)
        return np.append(as_south - as_north, values.sum())

    def weights(self, unknowns: Floats) -> Floats:
        """How much each pair's games tell of its gap."""
        expected = self._expected(unknowns)
        return self.games * expected * (1 - expected)

    def information(self, unknowns: Floats) -> "csr_array[np.float64]":
        """The log-posterior's second derivatives, negated."""
        weights = self.weights(unknowns)
        as_south, as_north = self._by_seat(weights)
        # The pairs are sorted, so they are the rows of a matrix already. One more row follows.
        starts = np.searchsorted(self.south, np.arange(self.size + 1))
        half = csr_array(
            (
                np.append(-weights, as_south - as_north),
                np.append(self.north, np.arange(self.size)).astype(np.int32),
                np.append(starts, len(weights) + self.size).astype(np.int32),
            ),
            shape=(self.size + 1, self.size + 1),
        )
        diagonal = np.append(as_south + as_north, weights.sum()) + PRIOR_PRECISION
        return csr_array(half + half.T + diags_array(diagonal))

    def _expected(self, unknowns: Floats) -> Floats:
        gaps: Floats = unknowns[self.south] - unknowns[self.north] + unknowns[-1]
        return expit(gaps)

    def _by_seat(self, values: Floats) -> tuple[Floats, Floats]:
        return _sums(self.south, values, self.size), _sums(self.north, values, self.size)


def _sums(groups: Integers, values: Floats, size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)
