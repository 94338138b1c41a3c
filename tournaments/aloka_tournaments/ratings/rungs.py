"""What both ways of planning a ladder know of its versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aloka_tournaments.ratings.results import Floats
from aloka_tournaments.ratings.scale import DEVIATIONS_95, PRIOR_DEVIATION, PRIOR_MEAN

# A pairing is dropped once this many of its games, and at least half of them, were repeats.
TOLERATED_REPEATS = 4

_PRIOR_MARGIN = DEVIATIONS_95 * PRIOR_DEVIATION

Indices = NDArray[np.intp]


class Rung(NamedTuple):
    """An active version, with its rating if it has one, and the ladder games it has played."""

    version: int
    elo: float | None = None
    margin: float | None = None
    games: int = 0


@dataclass(frozen=True)
class Allowance:
    """A version asks for games until its margin is this small, or its budget is spent."""

    resting_margin: float
    budget: int
    games_per_match: int


class Rungs:
    """As arrays, in the order of their versions. They change as pairs are planned."""

    def __init__(self, rungs: Sequence[Rung], allowance: Allowance) -> None:
        rungs = sorted(rungs)
        self.allowance = allowance
        self.versions = [rung.version for rung in rungs]
        self.index = {version: index for index, version in enumerate(self.versions)}
        self.spent = np.array([rung.games for rung in rungs])
        self.untried = np.array([rung.elo is None and not rung.games for rung in rungs])
        self.margins = np.array([rung.margin or _PRIOR_MARGIN for rung in rungs], dtype=float)
        middle = median([rung.elo for rung in rungs if rung.elo is not None] or [PRIOR_MEAN])
        self.elos = np.array([middle if rung.elo is None else rung.elo for rung in rungs])

    def asks(self, which: int | slice = slice(None)) -> NDArray[np.bool_]:
        is_in_doubt = self.margins[which] > self.allowance.resting_margin
        return np.asarray(is_in_doubt & (self.spent[which] < self.allowance.budget))

    def spend(self, first: int, second: int) -> None:
        self.spent[[first, second]] += self.allowance.games_per_match
        self.untried[[first, second]] = False


def is_worth_repeating(played: ArrayLike, repeats: ArrayLike) -> NDArray[np.bool_]:
    """Whether a pairing, or each of an array, still gives new games."""
    repeated = np.asarray(repeats)
    return np.asarray((repeated < TOLERATED_REPEATS) | (2 * repeated < np.asarray(played)))


def game_information(gaps: Floats) -> Floats:
    """What one game tells of a gap: p(1 - p), where p is the expected score."""
    information: Floats = (1 - np.tanh(gaps / 2) ** 2) / 4
    return information
