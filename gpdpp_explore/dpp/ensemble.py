"""What a DPP asks of its matrix L, however that is held.

L = Q S Q, where the diagonal Q holds the items' qualities and S their similarities. Rounding is judged on
S, whose diagonal is 1, so that an item of huge quality cannot make the others look like noise.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from scipy.linalg import lapack, solve_triangular

from .._core.checks import Array, Indices
from .._core.linalg import EPSILON
from ..kernels import Kernel

EVERY = slice(None)


class Ensemble(ABC):
    diagonal: Array
    tolerance: float  # a squared distance in S below this is rounding error

    @abstractmethod
    def block(self, rows: Indices, columns: Indices | slice = EVERY) -> Array:
        """A new array with these entries of L."""

    @property
    def size(self) -> int:
        return len(self.diagonal)

    @cached_property
    def inverse_quality(self) -> Array:
        return np.divide(1, np.sqrt(self.diagonal), out=np.zeros(self.size), where=self.diagonal > 0)

    def similarities(self, rows: Indices, columns: Indices | slice | None = None) -> Array:
        columns = rows if columns is None else columns
        S = self.block(rows, columns)
        S *= self.inverse_quality[rows, None]
        S *= self.inverse_quality[columns]
        return S

    def log_minor(self, items: Indices) -> float:
        """log det L_Y, or −∞ if the items span no volume."""
        if len(items) == 0:
            return 0.0
        lower, _, rank, _ = lapack.dpstrf(self.similarities(items), tol=self.tolerance, lower=True)
        if rank < len(items):
            return -np.inf
        return float(2 * np.log(lower.diagonal()).sum() + np.log(self.diagonal[items]).sum())

    def projections(self, items: Indices) -> tuple[Array, Array]:
        """For items that span a volume: every item's coordinates in their span, and its squared distance from it.

        Both are in S, and the coordinates are columns.
        """
        distances = (self.diagonal > 0).astype(float)
        if len(items) == 0:
            return np.zeros((0, self.size)), distances
        lower, order, _, _ = lapack.dpstrf(self.similarities(items), tol=self.tolerance, lower=True)
        coordinates = solve_triangular(lower, self.similarities(items[order - 1], EVERY), lower=True)
        return coordinates, self.reduced(distances, coordinates, items)

    def reduced(self, distances: Array, coordinates: Array, items: Indices) -> Array:
        distances = distances - np.einsum("ij,ij->j", coordinates, coordinates)
        distances[items] = 0
        distances[distances <= self.tolerance] = 0
        return distances


class KernelL(Ensemble):
    """L = k(x, x), worked out only where it is asked for."""

    def __init__(self, kernel: Kernel, x: Array) -> None:
        self.kernel, self.x = kernel, x
        self.diagonal, self.tolerance = kernel.diag(x), 4096 * EPSILON

    def block(self, rows: Indices, columns: Indices | slice = EVERY) -> Array:
        return self.kernel.evaluate(self.x[rows], self.x[columns])
