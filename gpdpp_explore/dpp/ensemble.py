"""What a DPP asks of its matrix L, however that is held.

L = Q S Q, where the diagonal Q holds the items' qualities and S their similarities. Rounding is judged on
S, whose diagonal is 1, so that an item of huge quality cannot make the others look like noise.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from .._core.checks import Array, Indices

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


class Decomposable(Ensemble):
    """An L that can also give what samples and probabilities need."""

    width: int  # no less than the rank

    @property
    @abstractmethod
    def spectrum(self) -> tuple[Array, Array]:
        """The positive eigenvalues, and their eigenvectors as columns."""

    @property
    def rank(self) -> int:
        return len(self.spectrum[0])

    @abstractmethod
    def features(self, items: Indices) -> Array:
        """A with A Aᵀ = L_Y."""
