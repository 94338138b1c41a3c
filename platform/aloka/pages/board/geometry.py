"""Where the pits and seeds lie, in the drawing's units. The board's centre is the origin.

Only South's side is laid out: North's is the same, turned half round.
"""

import math
from dataclasses import dataclass

Point = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    south_pits: tuple[Point, ...]
    label_offsets: tuple[int, ...]
    """How far below each pit its letter is carved."""
    south_store: Point | None = None
    inlays: tuple[Point, ...] = ()
    """The centre of each player's four alokas."""

    @property
    def pits(self) -> tuple[Point, ...]:
        return (*self.south_pits, *((-x, -y) for x, y in self.south_pits))


def _row(pits: int, y: int) -> tuple[Point, ...]:
    return tuple((100 * pit - 50 * (pits - 1), y) for pit in range(pits))


LAYOUTS = {
    "oware": Layout(836, 312, _row(6, 62), (72,) * 6, south_store=(354, 0)),
    "mweso": Layout(
        836,
        548,
        _row(8, 184) + _row(8, 84)[::-1],
        (67,) * 8 + (-66,) * 8,
        inlays=((-300, 134), (300, -134)),
    ),
}

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def _heap(seeds: int, layer: int, spread_x: float, spread_y: float) -> tuple[str, ...]:
    """A sunflower's spiral, so that a heap grows without moving a seed. Layers pile up."""
    placings = []
    for seed in range(seeds):
        height, place = divmod(seed, layer)
        distance = math.sqrt(place + 0.5) * 0.93**height
        angle = seed * _GOLDEN_ANGLE + 0.6
        x, y = spread_x * distance * math.cos(angle), spread_y * distance * math.sin(angle)
        placings.append(f"translate({x:.0f} {y - 2 * height:.0f})rotate({seed * 67 % 180})")
    return tuple(placings)


PIT_HEAP = _heap(32, layer=8, spread_x=11.3, spread_y=11.3)
"""Past these, only the count grows."""
STORE_HEAP = _heap(48, layer=26, spread_x=5.6, spread_y=16)
