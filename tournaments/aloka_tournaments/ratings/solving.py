"""Solves with the information matrix, which is far too large to invert in a large field."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import cg

from aloka_tournaments.ratings.results import Floats


class Solver:
    """By conjugate gradients. With ones on its diagonal, the matrix needs far fewer of them."""

    def __init__(self, information: "csr_array[np.float64]") -> None:
        self._scale: Floats = 1 / np.sqrt(information.diagonal())
        self._matrix = diags_array(self._scale) @ information @ diags_array(self._scale)

    def solve(self, target: Floats, tolerance: float) -> Floats:
        scaled, _ = cg(self._matrix, self._scale * target, rtol=tolerance)
        return self._scale * scaled
