"""Where the pits and seeds lie, in the drawing's units. The board's centre is the origin.

Only South's side is laid out: North's is the same, turned half round.
"""

import math
from dataclasses import dataclass

Point = tuple[int, int]
Arrow = tuple[int, int, int]
"""A point, and the degrees clockwise from pointing right."""
Placing = tuple[int, int, int]
"""A seed's point within its pit, and the degrees that it is turned."""


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    south_pits: tuple[Point, ...]
    label_offsets: tuple[int, ...]
    """How far below each pit its letter is carved."""
    south_arrows: tuple[Arrow, ...]
    """For each pit, the arrow that leads into it."""
    south_store: Point | None = None
    inlays: tuple[Point, ...] = ()
    """The centre of each player's four alokas."""

    @property
    def pits(self) -> tuple[Point, ...]:
        return (*self.south_pits, *((-x, -y) for x, y in self.south_pits))

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return (*self.south_arrows, *((-x, -y, turn + 180) for x, y, turn in self.south_arrows))


def _row(pits: int, y: int) -> tuple[Point, ...]:
    return tuple((100 * pit - 50 * (pits - 1), y) for pit in range(pits))


def _arrows_between(pits: int, y: int, turn: int) -> tuple[Arrow, ...]:
    return tuple((x, y, turn) for x, _ in _row(pits - 1, y))


LAYOUTS = {
    "oware": Layout(
        836,
        312,
        _row(6, 62),
        (72,) * 6,
        ((-297, 0, 90), *_arrows_between(6, 134, 0)),
        south_store=(354, 0),
    ),
    "mweso": Layout(
        836,
        548,
        _row(8, 184) + _row(8, 84)[::-1],
        (67,) * 8 + (-66,) * 8,
        (
            *((-408, 134, 90), *_arrows_between(8, 251, 0)),
            *((405, 134, -90), *_arrows_between(8, 18, 180)[::-1]),
        ),
        inlays=((-300, 134), (300, -134)),
    ),
}

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def _heap(seeds: int, layer: int, spread_x: float, spread_y: float) -> tuple[Placing, ...]:
    """A sunflower's spiral, so that a heap grows without moving a seed. Layers pile up."""
    placings = []
    for seed in range(seeds):
        height, place = divmod(seed, layer)
        distance = math.sqrt(place + 0.5) * 0.93**height
        angle = seed * _GOLDEN_ANGLE + 0.6
        x, y = spread_x * distance * math.cos(angle), spread_y * distance * math.sin(angle)
        placings.append((round(x), round(y - 2 * height), seed * 67 % 180))
    return tuple(placings)


def pit_turn(pit: int) -> int:
    """The degrees that a pit's heap is turned, so that equal heaps do not look alike."""
    return pit * 83 % 360


PIT_HEAP = _heap(32, layer=8, spread_x=11.3, spread_y=11.3)
"""Past these, only the count grows."""
STORE_HEAP = _heap(48, layer=26, spread_x=5.6, spread_y=16)
