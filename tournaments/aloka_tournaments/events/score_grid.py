"""A round robin's results as a grid of numbers, which is added up without an object for each."""

import sys
import zlib
from array import array
from collections import defaultdict
from collections.abc import Collection
from operator import mul

from aloka_tournaments.formats.scores import Score
from aloka_tournaments.formats.values import Meeting

_WON, _DRAWN, _LOST = 1, 2, 3


class ScoreGrid:
    """A row for each entrant and a column for each opponent. Two entrants meet only once."""

    def __init__(self, size: int, packed: bytes = b"") -> None:
        self._size, cells = size, size * size
        plain = zlib.decompress(packed) if packed else bytes(5 * cells)
        self._outcomes = bytearray(plain[:cells])
        self._half_points = _little_endian(array("I", plain[cells:]))

    def pack(self) -> bytes:
        return zlib.compress(self._outcomes + _little_endian(self._half_points).tobytes(), 1)

    def add(self, meeting: Meeting) -> None:
        (_, _, _, first, second), points, winner = meeting
        if points is None or second is None:
            return
        for entrant, opponent, taken in ((first, second, points[0]), (second, first, points[1])):
            cell = entrant * self._size + opponent
            self._half_points[cell] = round(2 * taken)
            self._outcomes[cell] = (
                _DRAWN if winner is None else _WON if winner == entrant else _LOST
            )

    def strike_out(self, entrants: Collection[int]) -> None:
        size = self._size
        for entrant in entrants:
            for line in (slice(entrant * size, (entrant + 1) * size), slice(entrant, None, size)):
                self._half_points[line] = array("I", [0]) * size
                self._outcomes[line] = bytes(size)

    def add_up(self) -> tuple[list[Score], list[tuple[float, float]]]:
        """Each entrant's totals, and its head-to-head and Sonneborn-Berger scores."""
        spans = [(row * self._size, (row + 1) * self._size) for row in range(self._size)]
        rows = [self._half_points[start:end] for start, end in spans]
        totals = list(map(sum, rows))
        level = defaultdict(list)
        for entrant, total in enumerate(totals):
            level[total].append(entrant)
        count = self._outcomes.count
        scores = [
            Score(total / 2, count(_WON, *span), count(_DRAWN, *span), count(_LOST, *span))
            for total, span in zip(totals, spans, strict=True)
        ]
        tiebreaks = [
            (sum(map(row.__getitem__, level[total])) / 2, sum(map(mul, row, totals)) / 4)
            for row, total in zip(rows, totals, strict=True)
        ]
        return scores, tiebreaks


def _little_endian(numbers: "array[int]") -> "array[int]":
    """To or from it, since a backup may be restored on another kind of machine."""
    if sys.byteorder == "big":
        numbers = numbers[:]
        numbers.byteswap()
    return numbers
