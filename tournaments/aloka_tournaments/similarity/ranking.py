"""Scores every pair of programs by the rare runs of tokens that they share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from aloka_tournaments.similarity.fingerprints import given_hashes, pack
from aloka_tournaments.similarity.programs import Pair, Program

MOST_PAIRS = 1000
LOWEST_SCORE = 0.05

_DOUBT = 80
"""Added to the runs that a pair does not share, so that a few shared lines never score high."""
_MOST_UNSHARED = 600
"""More code than this does not lower a score. Otherwise padding on both sides would hide a copy."""
_RING_SCORE = 0.55
_RING_SIZES = (6, 15)
"""The largest ring is half the class, within these bounds. More is taken for a teacher's code."""
_FEWEST_FOR_COMMON = 6
_LEAST_WEIGHT_SHOWN = 0.05
_MOST_HASHES = 4_000_000
"""Of all programs. Past this a sample is ranked, which bounds the time and the memory."""

Numbers = NDArray[np.float64]


class Ranking(NamedTuple):
    pairs: list[Pair]
    """The most alike first."""
    common: bytes
    """The hashes that so many programs have that they count for nothing, or nearly."""


def rank(programs: Sequence[Program]) -> Ranking:
    """Every pair has a program that is no reference, and two programs with no author in common."""
    programs = sorted(programs, key=lambda program: program.is_reference)
    own = sum(not program.is_reference for program in programs)
    if not own:
        return Ranking([], b"")
    share = min(1, _MOST_HASHES / (1 + sum(len(program.hashes) // 4 for program in programs)))
    hashes, holds = _table(programs, share)
    rings = _rings(holds, own, share)
    weights = np.minimum(_rarity(holds[:own], rings[:own]), _rarity(holds, rings))
    scores = np.triu(_scores(holds, weights / share, own), 1)

    pairs: list[Pair] = []
    for place in np.argsort(-scores, axis=None, kind="stable"):
        row, column = divmod(int(place), len(programs))
        first, second, score = programs[row], programs[column], float(scores[row, column])
        if score < LOWEST_SCORE or len(pairs) == MOST_PAIRS:
            break
        if first.authors.isdisjoint(second.authors):
            pairs.append(Pair(first.key, second.key, round(score, 3)))
    return Ranking(pairs, pack(hashes[weights < _LEAST_WEIGHT_SHOWN].tolist()))


def _table(programs: Sequence[Program], share: float) -> tuple[NDArray[np.uint32], csr_array]:
    """A row for each program and a column for each hash, without those of the starters."""
    given = np.array(sorted(given_hashes()), np.uint32)
    rows = [np.frombuffer(program.hashes, "<u4") for program in programs]
    rows = [np.setdiff1d(row[row < share * 2**32], given, assume_unique=True) for row in rows]
    hashes, columns = np.unique(np.concatenate(rows), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    shape = (len(rows), len(hashes))
    return hashes, csr_array((np.ones(len(columns)), columns, starts), shape=shape)


def _scores(holds: csr_array, weights: Numbers, own: int) -> Numbers:
    """Of the first `own` programs against all. The smaller of two decides what is not shared."""
    weighted = csr_array(holds[:own].multiply(weights))
    weighted.eliminate_zeros()
    shared = (weighted @ holds.T).toarray()
    sizes = holds @ weights
    unshared = np.minimum.outer(sizes[:own], sizes) - shared
    return np.asarray(shared / (shared + np.clip(unshared, 0, _MOST_UNSHARED) + _DOUBT))


def _rings(holds: csr_array, own: int, share: float) -> NDArray[np.int64]:
    """A label for each program. Near copies of each other share one, and then count as one.

    Otherwise their code would look common, and the more people copied it the less it would show.
    """
    everyone = holds.shape[0]
    largest = np.clip(own // 2, *_RING_SIZES)
    weights = (holds.sum(axis=0) <= max(largest, everyone / 2)) / share
    is_near = np.zeros((everyone, everyone), bool)
    is_near[:own] = _scores(holds, weights, own) >= _RING_SCORE
    _count, labels = connected_components(csr_array(is_near), directed=False)
    is_ring = np.bincount(labels)[labels] <= largest
    return np.where(is_ring, labels, everyone + np.arange(everyone))


def _rarity(holds: csr_array, rings: NDArray[np.int64]) -> Numbers:
    count = len(rings)
    members = csr_array((np.ones(count), (rings, np.arange(count))))
    return _weights(np.bincount((members @ holds).indices, minlength=holds.shape[1]), count)


def _weights(holders: NDArray[np.int64], count: int) -> Numbers:
    """1 for a hash that two of `count` programs have, down to 0 if half of them do."""
    common = max(count / 2, _FEWEST_FOR_COMMON)
    rarity = np.log(common / np.maximum(holders, 2)) / np.log(common / 2)
    return np.asarray(np.maximum(rarity, 0) ** 2)
