"""Finds good values for a bot's options from pairs of games, by SPSA with averaging.

Each option has a *place* in its range, from 0 to 1. For a pair, one side gets every option moved
a little up or down, at random, and the other side gets the opposite. The places then take a step
towards the winner. Single pairs are mostly luck, so the answer is a mean of the later places.

The constants were chosen on simulated games. `benchmarks/tuning_simulated.py` shows their effect.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from aloka_sandbox.uploads.options import Option

_FIRST_REACH = 0.25
"""How far each side is from the place. Close values would play too much alike to learn from."""
_LAST_REACH = 0.08
"""A long reach settles too far from a side of the best value on which strength falls steeply."""
_USUAL_PAIRS = 500
_NARROWING_WITH_MORE_PAIRS = 0.2
_FIRST_STEP = 0.04
_PAIRS_TO_SETTLE = 60
_RECENCY = 3
"""In the mean, the place after pair n weighs about as n to this power."""
_DIGITS_OF_THE_RANGE = 3

Values = dict[str, float]


class Duel(NamedTuple):
    first: Values
    second: Values


class Spsa:
    """Several duels may be proposed before the first of them has been learnt from."""

    def __init__(self, options: Sequence[Option], all_pairs: int, seed: int) -> None:
        self.pairs = 0
        """How many it has learnt from."""
        self._all_pairs = all_pairs
        self._options = options
        self._free = [option for option in options if option.min < option.max]
        self._random = random.Random(f"spsa {seed}")
        self._places = {option.name: _place_of(option, option.default) for option in self._free}
        self._means = dict(self._places)

    def propose(self) -> Duel:
        done = min(1, self.pairs / self._all_pairs)
        last = _LAST_REACH * (_USUAL_PAIRS / self._all_pairs) ** _NARROWING_WITH_MORE_PAIRS
        duel = Duel({}, {})
        for option in self._free:
            place, reach = self._places[option.name], _FIRST_REACH ** (1 - done) * last**done
            if option.is_whole:  # Or both sides would mostly get the same number.
                reach = max(reach, 0.5 / (option.max - option.min))
            reach *= self._random.choice((-1, 1))
            rounding = self._random.random()
            duel.first[option.name] = _value_at(option, place + reach, rounding)
            duel.second[option.name] = _value_at(option, place - reach, rounding)
        return duel

    def learn(self, duel: Duel, points: float) -> None:
        """`points` are the first side's in a pair of games, from 0 to 2."""
        self.pairs += 1
        step = (points - 1) * _FIRST_STEP / math.sqrt(1 + self.pairs / _PAIRS_TO_SETTLE)
        weight = (_RECENCY + 1) / (_RECENCY + self.pairs)
        for name, place in self._places.items():
            first, second = duel.first[name], duel.second[name]
            self._places[name] = _within(place + step * ((first > second) - (first < second)))
            self._means[name] += weight * (self._places[name] - self._means[name])

    def best(self) -> Values:
        """The values so far, of every option."""
        values = {option.name: option.default for option in self._options}
        for option in self._free:
            value = _value_at(option, self._means[option.name])
            if value != _value_at(option, _place_of(option, option.default)):
                values[option.name] = value
        return values


def _place_of(option: Option, value: float) -> float:
    return (value - option.min) / (option.max - option.min)


def _value_at(option: Option, place: float, rounding: float = 0.5) -> float:
    """A random `rounding`, from 0 to 1, makes a whole number right on average."""
    span = option.max - option.min
    value = option.min + _within(place) * span
    if option.is_whole:
        return min(math.floor(value + rounding), option.max)
    short = round(value, _DIGITS_OF_THE_RANGE - math.ceil(math.log10(span)))
    return float(min(max(short, option.min), option.max)) + 0.0  # Never -0.0.


def _within(place: float) -> float:
    return min(max(place, 0.0), 1.0)
