"""The space that some items span, and how far each item lies from it. All of it is measured in S."""

import numpy as np
from scipy.linalg import blas, lapack

from .._core.checks import Array, Indices, Mask, require_entries
from .._core.grids import row_blocks
from .ensemble import Ensemble


class Span:
    """An item's squared distance is an upper bound until `update` has caught up with the items added since."""

    def __init__(self, L: Ensemble, start: Indices, room: int = 0) -> None:
        self.L, self.items = L, start[:0]
        self.distances = (L.diagonal > 0).astype(float)
        self._known = np.zeros(L.size, np.intp)  # how many of its coordinates each item has
        self._coordinates = np.empty((L.size, 0))
        self._widen(len(start) + min(room, 128))
        if len(start):
            lower, order, _, _ = lapack.dpstrf(L.similarities(start), tol=L.tolerance, lower=True)
            self.extend(start[order - 1], lower)

    @property
    def is_current(self) -> Mask:
        return self._known == len(self.items)

    def coordinates_of(self, current: Indices) -> Array:
        return self._coordinates[current, : len(self.items)]

    def extend(self, current: Indices, lower: Array) -> None:
        """`lower` is the Cholesky factor of what is left of their similarities."""
        first, self.items = len(self.items), np.append(self.items, current)
        if len(self.items) > self._coordinates.shape[1]:
            self._widen(min(2 * len(self.items), self.L.size))
        self._coordinates[current, first : len(self.items)] = lower
        self._known[current], self.distances[current] = len(self.items), 0

    def update(self, items: Indices) -> None:
        rank = len(self.items)
        items = items[self._known[items] < rank]
        # Items that lag about equally go together, since a few large products are quicker than many small ones.
        lags = np.log2(rank - self._known[items]).astype(int)
        for group in (items[lags == lag] for lag in np.unique(lags)):
            first = self._known[group].min()
            factor = self._coordinates[self.items[first:], :rank]
            for rows in row_blocks(len(group), max(rank, 128), 2**16):
                known = self._coordinates[group[rows], :first]
                overlaps = self.L.similarities(self.items[first:], group[rows]) - factor[:, :first] @ known.T
                fresh = blas.dtrsm(1.0, factor[:, first:], overlaps.T, side=1, lower=True, trans_a=True)
                left = 1 - np.vecdot(known, known) - np.einsum("ij,ij->i", fresh, fresh)
                self._coordinates[group[rows], first:rank] = fresh
                self.distances[group[rows]] = np.minimum(left * (left > self.L.tolerance), self.distances[group[rows]])
        self._known[items] = rank

    def _widen(self, columns: int) -> None:
        require_entries(self.L.size, columns, "The subset", "Choose fewer items, with k, or from fewer.")
        earlier, self._coordinates = self._coordinates, np.empty((self.L.size, columns))
        self._coordinates[:, : earlier.shape[1]] = earlier
