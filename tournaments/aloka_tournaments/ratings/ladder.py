"""Which pairs the ladder plays next: those expected to take most doubt out of the ratings."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aloka_tournaments.ratings.scale import (
    DEVIATIONS_95,
    ELO_PER_LOGIT,
    PRIOR_DEVIATION,
    PRIOR_MEAN,
)

# A version asks for games until its margin is this small, or it has had this many on the ladder.
RESTING_MARGIN = 50.0
DEFAULT_BUDGET = 400
# A pairing is dropped once this many of its games, and at least half of them, were repeats.
TOLERATED_REPEATS = 4

Floats = NDArray[np.float64]


class Rung(NamedTuple):
    """An active version, with its rating if it has one, and the ladder games it has played."""

    version: int
    elo: float | None = None
    margin: float | None = None
    games: int = 0


class Encounter(NamedTuple):
    """Games played between two versions, and how many of those repeated an earlier one."""

    first: int
    second: int
    games: int
    repeats: int = 0


def choose_pairings(
    rungs: Sequence[Rung],
    count: int,
    *,
    encounters: Iterable[tuple[int, int, int, int]] = (),
    pending: Iterable[tuple[int, int]] = (),
    budget: int = DEFAULT_BUDGET,
    resting_margin: float = RESTING_MARGIN,
    games_per_match: int = 2,
) -> list[tuple[int, int]]:
    """Up to `count` pairings of versions, the most informative first; none when the ladder rests.

    `encounters` may name two versions in either order and in several rows, which are added up.
    `pending` pairings are being played, and are counted on like those chosen here.
    """
    if len(rungs) < 2:
        return []
    ladder = _Ladder(sorted(rungs), encounters, games_per_match)
    for first, second in pending:
        if first in ladder.index and second in ladder.index:
            ladder.count_on(ladder.index[first], ladder.index[second])

    resting_variance = (resting_margin / DEVIATIONS_95 / ELO_PER_LOGIT) ** 2
    chosen: list[tuple[int, int]] = []
    while len(chosen) < count:
        # Anyone may serve as the opponent, or a newcomer to a resting ladder would find none.
        asking = np.flatnonzero((ladder.variances > resting_variance) & (ladder.spent < budget))
        gains = ladder.gains(asking)
        # A version that has never played goes first, whatever others would gain.
        untried = ladder.untried[asking] & gains.any(axis=1)
        if untried.any():
            gains[~untried] = 0
        if not gains.any():
            break
        row, opponent = divmod(int(gains.argmax()), len(rungs))
        chosen.append((ladder.versions[asking[row]], ladder.versions[opponent]))
        ladder.count_on(asking[row], opponent)
    return chosen


class _Ladder:
    """What is known of the rungs, in log-odds, as it will be once the chosen pairs are played."""

    def __init__(
        self,
        rungs: Sequence[Rung],
        encounters: Iterable[tuple[int, int, int, int]],
        games_per_match: int,
    ) -> None:
        self.games_per_match = games_per_match
        self.versions = [rung.version for rung in rungs]
        self.index = {version: index for index, version in enumerate(self.versions)}
        middle = median([rung.elo for rung in rungs if rung.elo is not None] or [PRIOR_MEAN])
        elos = [middle if rung.elo is None else rung.elo for rung in rungs]
        deviations = [
            PRIOR_DEVIATION if rung.margin is None else rung.margin / DEVIATIONS_95
            for rung in rungs
        ]
        self.strengths = np.array(elos) / ELO_PER_LOGIT
        self.variances = (np.array(deviations) / ELO_PER_LOGIT) ** 2
        self.spent = np.array([rung.games for rung in rungs])
        self.untried = np.array([rung.elo is None and not rung.games for rung in rungs])

        played, repeats = np.zeros((2, len(rungs), len(rungs)))
        for first, second, games, repeated in encounters:
            if first in self.index and second in self.index:
                played[self.index[first], self.index[second]] += games
                repeats[self.index[first], self.index[second]] += repeated
        self.played, repeats = played + played.T, repeats + repeats.T
        self.allowed = (repeats < TOLERATED_REPEATS) | (2 * repeats < self.played)
        np.fill_diagonal(self.allowed, False)

    def gains(self, asking: NDArray[np.intp]) -> Floats:
        """The variance that one match would remove, for each asking rung against each rung."""
        own, other = self._variance_removed(asking)
        gains: Floats = (own + other) * self.allowed[asking]
        return gains

    def count_on(self, first: int, second: int) -> None:
        own, other = self._variance_removed(np.array([first]))
        self.variances[first] -= own[0, second]
        self.variances[second] -= other[0, second]
        self.spent[[first, second]] += self.games_per_match
        self.played[[first, second], [second, first]] += self.games_per_match
        self.untried[[first, second]] = False

    def _variance_removed(self, asking: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """A Kalman step on the gap between two strengths: what each side's variance loses."""
        own, other = self.variances[asking, None], self.variances[None, :]
        doubt = own + other
        # A game tells p(1 - p), here averaged over the doubt in the gap.
        blur = 1 / np.sqrt(1 + np.pi / 8 * doubt)
        gaps = self.strengths[asking, None] - self.strengths[None, :]
        per_game = blur * (1 - np.tanh(blur * gaps / 2) ** 2) / 4
        # Two versions that have met often err together, and one more match shows little of that.
        unshared = 1 / (1 + self.played[asking] * per_game * doubt)
        told = self.games_per_match * per_game
        share = unshared**2 * told / (1 + told * doubt * unshared)
        return share * own**2, share * other**2
