"""When a game is decided. Scores are the champion's, for South: 256 multiplies the odds by e.

A lead alone says little, since weak bots throw away won games. Their mistakes make the score swing,
so the steadier a game has been, the smaller the lead that ends it. `benchmarks.adjudication`
measures these rules.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aloka_engines.referee.game import Ruling
from aloka_engines.rulesets import State
from aloka_engines.rulesets.state import SEAT_NAMES

MOVES_BETWEEN_LOOKS = 4
_HUGE_LEAD = 1000
"""How far a score moves beyond this says nothing of the bots."""
_LEVEL_SCORE = 30
_LOOKS_FOR_A_DRAW = 2


class Threshold(NamedTuple):
    most_swing: int
    """The mean change of the score between two looks, over the game so far."""
    least_lead: int


class Rule(NamedTuple):
    thresholds: tuple[Threshold, ...]
    """Any one of them ends the game."""
    first_swing: int
    """Counted before the first look, so that a few quiet moves do not pass for a steady game."""
    seeds_for_a_draw: int | None = None
    """A steady and level game is drawn when the board holds no more than these."""


_OWARE = Rule((Threshold(150, 1200),), first_swing=800, seeds_for_a_draw=8)
RULES = {
    "awale": _OWARE,
    "abapa": _OWARE,
    "abapa-cg": _OWARE,
    "mweso": Rule((Threshold(55, 280), Threshold(130, 1500)), first_swing=200),
    # Even good bots swing widely here. In effect, this asks that the game stayed open for long.
    "omweso": Rule((Threshold(800, 1000),), first_swing=2000),
}


class Adjudicator:
    """The referee's `Judge` for one game. The same moves and scores give the same ruling."""

    def __init__(self, ruleset: str, score: Callable[[State, Sequence[str]], int]) -> None:
        self._rule = RULES[ruleset]
        self._score = score
        self._scores: list[int] = []
        self._swings = [self._rule.first_swing]

    def rule(self, state: State, moves: Sequence[str]) -> Ruling | None:
        if result := state.certain_result:
            return Ruling(result, f"{SEAT_NAMES[result]} captured more than half of the seeds")
        if len(moves) % MOVES_BETWEEN_LOOKS:
            return None
        score = self._score(state, moves)
        self._note(score)
        steady = filter(self._is_steady, self._rule.thresholds)
        if any(abs(score) >= threshold.least_lead for threshold in steady):
            winner = "S" if score > 0 else "N"
            why = f"was clearly winning after move {len(moves)}, in the champion's opinion"
            return Ruling(winner, f"{SEAT_NAMES[winner]} {why}")
        if self._is_drawn(state):
            why = f"with {sum(state.pits)} seeds left after move {len(moves)}"
            return Ruling("draw", f"The champion found the game level, {why}")
        return None

    def _note(self, score: int) -> None:
        if self._scores:
            before, now = (max(-_HUGE_LEAD, min(s, _HUGE_LEAD)) for s in (self._scores[-1], score))
            if before != now or abs(now) < _HUGE_LEAD:
                self._swings.append(abs(now - before))
        self._scores.append(score)

    def _is_steady(self, threshold: Threshold) -> bool:
        return sum(self._swings) <= threshold.most_swing * len(self._swings)

    def _is_drawn(self, state: State) -> bool:
        return (
            self._rule.seeds_for_a_draw is not None
            and sum(state.pits) <= self._rule.seeds_for_a_draw
            and self._is_steady(self._rule.thresholds[0])
            and max(map(abs, self._scores[-_LOOKS_FOR_A_DRAW:])) <= _LEVEL_SCORE
        )
