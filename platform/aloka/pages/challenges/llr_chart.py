"""The log-likelihood ratio of a test, between its two bounds. Places are percentages."""

from typing import NamedTuple

from aloka_tournaments.matches.totals import Totals
from aloka_tournaments.ratings.comparison import LLR_BOUND, Sprt

_REACH = 1.2 * LLR_BOUND
_FEWEST_PAIRS = 10
_ROOM_TO_GO_ON = 1.15


class LlrChart(NamedTuple):
    llr: float
    line: str
    x: str
    y: str
    """Of the line's end."""
    last_game: int
    """At the right edge."""
    bound: float = LLR_BOUND

    @property
    def upper(self) -> str:
        return _height(LLR_BOUND)

    @property
    def lower(self) -> str:
        return _height(-LLR_BOUND)


def llr_chart(test: Sprt, totals: Totals, *, is_over: bool) -> LlrChart:
    llr = test.llr(totals.counts) if any(totals.counts) else 0.0
    steps = [(number * totals.llr_step, value) for number, value in enumerate([0.0, *totals.llrs])]
    width = max(totals.pairs, 1) if is_over else max(_ROOM_TO_GO_ON * totals.pairs, _FEWEST_PAIRS)
    points = [
        (f"{100 * pairs / round(width):.2f}", _height(value))
        for pairs, value in [*steps, (totals.pairs, llr)]
    ]
    return LlrChart(llr, " ".join(map(",".join, points)), *points[-1], 2 * round(width))


def _height(llr: float) -> str:
    return f"{50 - 50 * min(max(llr / _REACH, -1), 1):.2f}"
