"""The Elo axis of a drawing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

# One bot of which nothing is known must not squeeze all the others: its bar runs off the edge.
_WIDEST_MARGIN = 200
_STEPS = (10, 25, 50, 100, 200, 250, 500, 1000, 2000, 5000)
_MOST_TICKS = 6


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    @classmethod
    def around(cls, estimates: Iterable[tuple[float, float]]) -> Self:
        """Wide enough for each (Elo, margin), of which there is at least one."""
        ends = [
            elo + side * (min(margin, _WIDEST_MARGIN) + 10)
            for elo, margin in estimates
            for side in (-1, 1)
        ]
        return cls(min(ends), max(ends))

    def place(self, elo: float) -> float:
        """From 0 to 100."""
        return round(min(max(100 * (elo - self.low) / (self.high - self.low), 0), 100), 2)

    def ticks(self) -> list[tuple[int, float]]:
        """Round ratings with their places, clear of the edges."""
        span = self.high - self.low
        step = next((step for step in _STEPS if span / step <= _MOST_TICKS), _STEPS[-1])
        ratings = range(math.ceil(self.low / step) * step, math.ceil(self.high), step)
        return [(elo, self.place(elo)) for elo in ratings if 4 <= self.place(elo) <= 96]
