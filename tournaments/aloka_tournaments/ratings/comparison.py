"""Is one version better than another? Statistics of a match, and a test that stops when it knows.

The two games of a pair share an opening, so they are not independent, and the pair is the unit:
it gives the first version 0, ½, 1, 1½ or 2 points. `counts` says how often each has happened.
"""

import math
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, NamedTuple, Protocol

from aloka_engines.spelling import tidy
from aloka_tournaments.ratings.scale import DEVIATIONS_95, elo_gap, expected_score

ERROR_RATE = 0.05
# The test stops when the log-likelihood ratio reaches this, above or below zero.
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
WIDEST_HYPOTHESIS = 1000.0
# A test gives up after so many pairs in a row that held no new game.
STALE_PAIRS = 50

# An outcome not seen yet counts as this many, so that no hypothesis is ever impossible.
_UNSEEN = 0.001
# Scores stay this far from 0 and 1, which keeps every gap within 1,200 Elo.
_EDGE = 0.001


class SeenGames(Protocol):
    """A set of (seat, identity). A very long match can bring one of a fixed size."""

    def __contains__(self, game: tuple[int, Hashable], /) -> bool: ...

    def add(self, game: tuple[int, Hashable], /) -> None: ...


class PairCounter:
    """Counts a match's pairs so that an identical game counts once.

    When only one game of a pair is new, it waits for a new game from the other seat, and the
    two are counted as a pair.
    """

    def __init__(self, seen: SeenGames | None = None) -> None:
        self.counts = [0] * 5
        self.repeats = 0
        self.stale_pairs = 0
        """How many of the latest pairs held no new game."""
        self._seen: SeenGames = set() if seen is None else seen
        self.unpaired: tuple[list[float], list[float]] = ([], [])
        """The points of the new games that wait, as South and as North."""

    def add(self, as_south: tuple[Hashable, float], as_north: tuple[Hashable, float]) -> None:
        """Take the first version's two games, each as (what tells it from others, its points)."""
        repeats = self.repeats
        for seat, (identity, points) in enumerate((as_south, as_north)):
            if (seat, identity) in self._seen:
                self.repeats += 1
            else:
                self._seen.add((seat, identity))
                self.unpaired[seat].append(points)
        self.stale_pairs = self.stale_pairs + 1 if self.repeats == repeats + 2 else 0
        south, north = self.unpaired
        if south and north:
            # From the newest end, so that two new games of one pair stay together.
            self.counts[round(2 * (south.pop() + north.pop()))] += 1


class Comparison(NamedTuple):
    """The first version's lead in Elo, its 95% interval, and the chance that it is the stronger.

    When `uniform`, every pair ended alike (or none was played): there is no spread to measure,
    and `compare`'s interval and chance mean nothing.
    """

    elo: float
    low: float
    high: float
    superiority: float
    uniform: bool

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def compare(counts: Sequence[float]) -> Comparison:
    outcomes = _outcomes(counts)
    total = sum(weight for _, weight in outcomes)
    mean = sum(score * weight for score, weight in outcomes) / total
    error = math.sqrt(sum((score - mean) ** 2 * weight for score, weight in outcomes)) / total
    elo, low, high = (
        elo_gap(min(max(mean + deviations * error, _EDGE), 1 - _EDGE))
        for deviations in (0, -DEVIATIONS_95, DEVIATIONS_95)
    )
    superiority = NormalDist().cdf((mean - 0.5) / error)
    return Comparison(elo, low, high, superiority, uniform=sum(map(bool, counts)) < 2)


def compare_for_readers(counts: Sequence[int]) -> Comparison:
    """As `compare`, but a uniform match gets rough figures that mean something.

    Half a lost pair and half a won pair give it a spread. Otherwise one won pair would be proof.
    """
    found = compare(counts)
    if not found.uniform:
        return found
    return _compare_with_doubt(counts)._replace(uniform=True)


def is_clear_lead(counts: Sequence[int]) -> bool:
    """Whether the first version leads by more than luck explains, in a match of a fixed length.

    A few pairs often show too little spread, so the doubt is added however they ended.
    """
    return _compare_with_doubt(counts).low > 0


def _compare_with_doubt(counts: Sequence[int]) -> Comparison:
    return compare([counts[0] + 0.5, *counts[1:-1], counts[-1] + 0.5])


_ELO = r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|[-+]?inf|nan"
_ELO_WITH_COMMA = rf"[-+]?\d{{1,9}},\d+|{_ELO}"
_PAIR = r"(?:elo0 ?= ?)?({0})(?:{1})(?:elo1 ?= ?)?({0})(?: ?elo)?"
_BOUNDS = re.compile(_PAIR.format(_ELO, r"\s*(?:[,;:/]|\.\.|to)\s*|\s+|-| - "))
_BOUNDS_WITH_DECIMAL_COMMAS = re.compile(_PAIR.format(_ELO_WITH_COMMA, r"\s*[;:/]\s*|,?\s+"))


@dataclass(frozen=True)
class Sprt:
    """A sequential test of H0, that the lead is `elo0`, against H1, that it is `elo1`."""

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        if not all(abs(elo) <= WIDEST_HYPOTHESIS for elo in (self.elo0, self.elo1)):
            raise ValueError(
                f"The SPRT bounds must be from -{WIDEST_HYPOTHESIS:g} to {WIDEST_HYPOTHESIS:g} Elo."
            )
        if self.elo0 >= self.elo1:
            raise ValueError("The first SPRT bound must be less than the second, as in 0,10.")

    @classmethod
    def parse(cls, text: str) -> "Sprt":
        """From `0,5`, or as fishtest and fastchess write it: `[0, 5]`, `elo0=0 elo1=5`."""
        plain = tidy(text).lower().strip("[](){}<> ")
        found = _BOUNDS.fullmatch(plain) or _BOUNDS_WITH_DECIMAL_COMMAS.fullmatch(plain)
        if found is None and re.fullmatch(r"[-+\d]+(,[-+\d]+){2,3}", plain):
            raise ValueError(
                f"The SPRT bounds are two numbers, and in {text!r:.60} a comma could mark "
                "decimals or separate them. Write decimals with a point, as in 0.5,2.5."
            )
        if found is None:
            raise ValueError(
                f"The SPRT bounds are two numbers of Elo such as 0,10, not {text!r:.60}."
            )
        elo0, elo1 = (float(number.replace(",", ".")) for number in found.groups())
        return cls(elo0, elo1)

    def llr(self, counts: Sequence[int]) -> float:
        """The generalised log-likelihood ratio of H1 to H0."""
        outcomes = _outcomes(counts)
        return _misfit(outcomes, expected_score(self.elo0)) - _misfit(
            outcomes, expected_score(self.elo1)
        )

    def verdict(self, counts: Sequence[int]) -> Literal["H0", "H1"] | None:
        """The hypothesis to accept, or None while more pairs are needed."""
        llr = self.llr(counts)
        if abs(llr) < LLR_BOUND:
            return None
        return "H1" if llr > 0 else "H0"


def published_figures(counts: Sequence[int], test: Sprt | None) -> dict[str, object]:
    """`elo` and `sprt`, as `aloka match --json` and the API give them."""
    gap = compare_for_readers(counts)
    return {
        "elo": {
            "gap": gap.elo,
            "low": gap.low,
            "high": gap.high,
            "superiority": gap.superiority,
            "rough": gap.uniform,
        },
        "sprt": test and {"llr": test.llr(counts), "verdict": test.verdict(counts)},
    }


def _outcomes(counts: Sequence[float]) -> list[tuple[float, float]]:
    """Each outcome's score, from 0 to 1, with its weight."""
    return [(index / (len(counts) - 1), count or _UNSEEN) for index, count in enumerate(counts)]


def _misfit(outcomes: Sequence[tuple[float, float]], mean: float) -> float:
    """The log-likelihood lost by the likeliest distribution that has this mean score.

    That distribution divides each observed frequency by 1 + tilt * (score - mean), for the one
    tilt at which it sums to 1. Newton's method finds the tilt, with bisection as its guard.
    """
    offsets = [(score - mean, weight) for score, weight in outcomes]
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    while True:
        slope = curvature = 0.0
        for offset, weight in offsets:
            term = offset / (1 + tilt * offset)
            slope += weight * term
            curvature += weight * term * term
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        if slope * slope < 1e-14 * curvature or high - low < 1e-12:
            return sum(weight * math.log1p(tilt * offset) for offset, weight in offsets)
        tilt += slope / curvature
        if not low < tilt < high:
            tilt = (low + high) / 2
