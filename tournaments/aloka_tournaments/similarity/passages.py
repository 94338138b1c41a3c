"""The passages that two programs share, by file and line."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from aloka_tournaments.similarity.fingerprints import RUN, hashes_of
from aloka_tournaments.similarity.tokens import tokens_of

MOST_PASSAGES = 60
_MOST_TOKENS = 150_000
_MOST_PLACES = 4
"""At which one run is looked for. Code that repeats itself would otherwise take very long."""
_WIDEST_GAP = 2 * RUN
_FEWEST_RUNS = 6


class Place(NamedTuple):
    path: str
    first: int
    last: int
    """Lines, counted from 1."""


class Passage(NamedTuple):
    left: Place
    right: Place


class _Tile(NamedTuple):
    """Tokens that are alike. The ends are not included."""

    left: int
    left_end: int
    right: int
    right_end: int
    runs: int
    """How many of its runs count."""


class _Side:
    """The tokens of all files in a row. No run begins in the last tokens of a file."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.hashes: list[int | None] = []
        self.lines: list[int] = []
        self.paths: list[str] = []
        for path, text in texts.items():
            codes, offsets = tokens_of(path, text)
            codes = codes[: _MOST_TOKENS - len(self.lines)]
            ends = [found.start() for found in re.finditer("\n", text)]
            self.lines += [bisect_right(ends, offset) + 1 for offset in offsets[: len(codes)]]
            self.paths += [path] * len(codes)
            self.hashes += hashes_of(codes)
            self.hashes += [None] * (len(self.lines) - len(self.hashes))

    def place(self, start: int, end: int) -> Place:
        return Place(self.paths[start], self.lines[start], self.lines[end - 1])


def passages(left: Mapping[str, str], right: Mapping[str, str], common: Set[int]) -> list[Passage]:
    """The longest ones, in the order of the left side. Runs in `common` make no passage."""
    one, other = _Side(left), _Side(right)
    tiles = _joined(_without_overlaps(list(_tiles(one, other, common))), one, other)
    longest = sorted(tiles, key=lambda tile: -tile.runs)[:MOST_PASSAGES]
    return sorted(
        Passage(one.place(tile.left, tile.left_end), other.place(tile.right, tile.right_end))
        for tile in longest
        if tile.runs >= _FEWEST_RUNS
    )


def _tiles(one: _Side, other: _Side, common: Set[int]) -> Iterator[_Tile]:
    places: defaultdict[int | None, list[int]] = defaultdict(list)
    for place, value in enumerate(other.hashes):
        if value is not None and value not in common and len(places[value]) < _MOST_PLACES:
            places[value].append(place)
    begun: dict[int, int] = {}  # The start of each tile that still grows, by its shift.
    for place, value in enumerate([*one.hashes, None]):
        growing = {at - place: begun.pop(at - place, place) for at in places.get(value, ())}
        for shift, start in begun.items():
            end = place - 1 + RUN
            yield _Tile(start, end, start + shift, end + shift, place - start)
        begun = growing


def _without_overlaps(tiles: list[_Tile]) -> list[_Tile]:
    """The longest keep their runs."""
    kept, left_taken, right_taken = [], set[int](), set[int]()
    for tile in sorted(tiles, key=lambda tile: -tile.runs):
        left = range(tile.left, tile.left + tile.runs)
        right = range(tile.right, tile.right + tile.runs)
        if left_taken.isdisjoint(left) and right_taken.isdisjoint(right):
            kept.append(tile)
            left_taken.update(left)
            right_taken.update(right)
    return sorted(kept)


def _joined(tiles: list[_Tile], one: _Side, other: _Side) -> list[_Tile]:
    """A line that was added or changed does not end a passage."""
    joined: list[_Tile] = []
    for tile in tiles:
        # A stray tile may lie between two parts of a passage.
        for back in range(len(joined) - 1, max(len(joined) - 4, -1), -1):
            last = joined[back]
            if (
                tile.left - last.left_end <= _WIDEST_GAP
                and -RUN < tile.right - last.right_end <= _WIDEST_GAP
                and one.paths[last.left] == one.paths[tile.left]
                and other.paths[last.right] == other.paths[tile.right]
            ):
                runs = last.runs + tile.runs
                joined[back] = _Tile(last.left, tile.left_end, last.right, tile.right_end, runs)
                break
        else:
            joined.append(tile)
    return joined
