"""Draws opponents by lot, at a cost for each pair that does not grow with the field.

The best pair by a forecast is one of neighbours. Among thousands, lucky winners then always meet
each other: in simulation the scale stretched by 40%, and only half of the margins held the truth.
"""

import heapq
import math
from collections.abc import Iterator, Sequence

import numpy as np

from aloka_tournaments.ratings.results import Integers
from aloka_tournaments.ratings.rungs import (
    Allowance,
    Rung,
    Rungs,
    game_information,
    is_worth_repeating,
)
from aloka_tournaments.ratings.scale import DEVIATIONS_95, ELO_PER_LOGIT

_CANDIDATES = 64
# The chance of a candidate falls off as a bell of this width, in Elo. Luck counts for less as a
# version plays, and the bell then narrows, so that the strongest come to meet each other.
_REACH = 600
_GAMES_AT_FULL_REACH = 60


class LargeLadder(Rungs):
    def __init__(self, rungs: Sequence[Rung], allowance: Allowance, encounters: Integers) -> None:
        super().__init__(rungs, allowance)
        self._dropped = _dropped_couples(encounters)
        # The same ladder gets the same plan, and any game changes it.
        self._chance = np.random.default_rng([self.spent.sum(), len(encounters)])

    def choices(self) -> Iterator[tuple[int, int]]:
        """Untried versions first, and then the least known."""
        waiting = [self._turn(rung) for rung in np.flatnonzero(self.asks()).tolist()]
        heapq.heapify(waiting)
        while waiting:
            turn = heapq.heappop(waiting)
            rung = turn[-1]
            # If not, it has been drawn as an opponent since it took its place.
            if turn == self._turn(rung):
                if (opponent := self._opponent_for(rung)) is None:
                    continue
                self.count_on(rung, opponent)
                yield rung, opponent
            if self.asks(rung):
                heapq.heappush(waiting, self._turn(rung))

    def count_on(self, first: int, second: int) -> None:
        gap = (self.elos[first] - self.elos[second]) / ELO_PER_LOGIT
        told = self.allowance.games_per_match * game_information(gap)
        for rung in (first, second):
            variance = (self.margins[rung] / (DEVIATIONS_95 * ELO_PER_LOGIT)) ** 2
            self.margins[rung] /= math.sqrt(1 + told * variance)
        self.spend(first, second)

    def _turn(self, rung: int) -> tuple[bool, float, int]:
        return not self.untried[rung], -self.margins[rung], rung

    def _opponent_for(self, rung: int) -> int | None:
        size = len(self.versions)
        candidates = (rung + self._chance.integers(1, size, _CANDIDATES)) % size
        reach = _REACH * _GAMES_AT_FULL_REACH / max(self.spent[rung], _GAMES_AT_FULL_REACH)
        distances = ((self.elos[candidates] - self.elos[rung]) / reach) ** 2 / 2
        # Less Gumbel's noise, the least of them is drawn with a chance of exp(-distance).
        for other in candidates[np.argsort(distances - self._chance.gumbel(size=_CANDIDATES))]:
            if frozenset((self.versions[rung], self.versions[other])) not in self._dropped:
                return int(other)
        return None


def _dropped_couples(encounters: Integers) -> set[frozenset[int]]:
    repeating = encounters[encounters[:, 3] > 0, :2]
    rows = encounters[np.isin(encounters[:, :2], repeating).all(axis=1)]
    couples, of_row = np.unique(np.sort(rows[:, :2]), axis=0, return_inverse=True)
    played, repeats = (np.bincount(of_row.ravel(), column) for column in rows[:, 2:].T)
    return set(map(frozenset, couples[~is_worth_repeating(played, repeats)].tolist()))
