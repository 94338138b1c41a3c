"""The passages that two programs share, by file and line."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from aloka_tournaments.similarity.fingerprints import RUN, hashes_of
from aloka_tournaments.similarity.tokens import tokens_of

MOST_PASSAGES = 60
_MOST_TOKENS = 150_000
_MOST_PLACES = 8
"""At which one run is looked for. Code that repeats itself would otherwise take very long."""
_WIDEST_GAP = 2 * RUN
_FEWEST_RUNS = 10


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
    """The longest first. Runs in `common` may be inside a passage, but make none by themselves."""
    one, other = _Side(left), _Side(right)
    tiles = _joined(_tiles(one, other, common), one, other)
    return [
        Passage(one.place(tile.left, tile.left_end), other.place(tile.right, tile.right_end))
        for tile in sorted(tiles, key=lambda tile: -tile.runs)[:MOST_PASSAGES]
        if tile.runs >= _FEWEST_RUNS
    ]


def common_lines(path: str, text: str, common: Set[int]) -> set[int]:
    """Those that hold only runs of `common`, with the blank lines and comments that follow them."""
    side, covered_to = _Side({path: text}), 0
    is_common: dict[int, bool] = {}
    for place, (value, line) in enumerate(zip(side.hashes, side.lines, strict=True)):
        if value in common:
            covered_to = place + RUN
        is_common[line] = is_common.get(line, True) and place < covered_to
    ends = pairwise([*is_common, text.count("\n") + 2])
    return {line for first, end in ends if is_common[first] for line in range(first, end)}


def _tiles(one: _Side, other: _Side, common: Set[int]) -> Iterator[_Tile]:
    """Walks along one side, and takes the longest match at each place that has one."""
    places: defaultdict[int | None, list[int]] = defaultdict(list)
    for place, value in enumerate(other.hashes):
        if value is not None and value not in common and len(places[value]) < _MOST_PLACES:
            places[value].append(place)

    def length(start: int, at: int) -> int:
        runs = 0
        while (value := one.hashes[start + runs]) is not None and value == other.hashes[at + runs]:
            runs += 1
        return runs

    start = 0
    while start < len(one.hashes):
        found = [(length(start, at), at) for at in places.get(one.hashes[start], ())]
        runs, at = max(found, default=(1, -1))
        if found:
            rare = sum(value not in common for value in one.hashes[start : start + runs])
            yield _Tile(start, start + runs + RUN - 1, at, at + runs + RUN - 1, rare)
        start += runs


def _joined(tiles: Iterator[_Tile], one: _Side, other: _Side) -> list[_Tile]:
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
