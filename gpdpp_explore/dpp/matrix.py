"""The matrix L of a DPP: its checks, rank, minors and spectrum, at any scale.

L = Q S Q, where the diagonal Q holds the items' qualities and S their similarities. Rounding is judged on
S, whose diagonal is 1, so that an item of huge quality cannot make the others look like noise.
"""

from collections.abc import Sized
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh, lapack, svd

from .._core.checks import DENSE_LIMIT, Array, Indices, as_numbers, require_dense
from .._core.linalg import EPSILON, pivoted_cholesky

# `eigh` loses the small eigenvalues once the diagonal spans more than this.
GRADED = 1e6


class DenseL:
    def __init__(self, L: ArrayLike) -> None:
        if isinstance(L, Sized) and getattr(L, "shape", None) != ():
            require_dense(len(L), "L", DENSE_LIMIT, "Split the items into groups, or drop the weakest.")
        matrix = as_numbers(L, "L")
        if matrix.size == 0:
            raise ValueError("L is empty. Give at least one item.")
        if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"L must be a square matrix, not of shape {matrix.shape}. For features A, use A @ A.T.")
        precision = np.finfo(np.float32).eps if getattr(L, "dtype", None) == np.float32 else EPSILON
        self.size = len(matrix)
        # A squared distance in S below this is rounding error.
        self.tolerance = 8 * self.size * float(precision)
        # Each item is allowed rounding of its own size, and a tiny one that of the largest entry.
        slack = max(self.tolerance, 1e-10) * np.abs(matrix.diagonal()) + self.tolerance * np.abs(matrix).max()
        _require_symmetric(matrix, slack)
        self.values: Array = matrix / 2 + matrix.T / 2
        self.values.flags.writeable = False
        _require_positive_semidefinite(self.values, slack)
        self.diagonal = np.maximum(self.values.diagonal(), 0)

    def similarities(self, items: Indices) -> Array:
        quality = np.sqrt(self.diagonal[items])
        inverse = np.divide(1, quality, out=np.zeros_like(quality), where=quality > 0)
        return self.values[np.ix_(items, items)] * inverse[:, None] * inverse

    def log_minor(self, items: Indices) -> float:
        """log det L_Y, or −∞ if the items span no volume."""
        if len(items) == 0:
            return 0.0
        lower, _, rank, _ = lapack.dpstrf(self.similarities(items), tol=self.tolerance, lower=True)
        if rank < len(items):
            return -np.inf
        return float(2 * np.log(lower.diagonal()).sum() + np.log(self.diagonal[items]).sum())

    @cached_property
    def rank(self) -> int:
        return self._similarity_factor().shape[1]

    @cached_property
    def spectrum(self) -> tuple[Array, Array]:
        """The positive eigenvalues, and their eigenvectors as columns."""
        if self.rank == 0:
            return np.zeros(0), np.zeros((self.size, 0))
        if self.rank < self.size or self.diagonal.max() > GRADED * self.diagonal.min():
            factor = np.sqrt(self.diagonal)[:, None] * self._similarity_factor()
            vectors, roots, _ = svd(factor, full_matrices=False, check_finite=False)
            return np.maximum(roots**2, np.finfo(float).tiny), vectors
        eigenvalues, vectors = eigh(self.values, driver="evd", check_finite=False)
        return np.maximum(eigenvalues, EPSILON * self.diagonal.min()), vectors

    def _similarity_factor(self) -> Array:
        return pivoted_cholesky(self.similarities(np.arange(self.size)), self.tolerance)[0]


def _require_symmetric(L: Array, slack: Array) -> None:
    asymmetry = np.abs(L - L.T) - slack[:, None] - slack
    if asymmetry.max() > 0:
        i, j = divmod(int(asymmetry.argmax()), len(L))
        raise ValueError(
            f"L is not symmetric: L[{i}, {j}] is {L[i, j]:.12g} but L[{j}, {i}] is {L[j, i]:.12g}. "
            "If that is rounding, use (L + L.T) / 2."
        )


def _require_positive_semidefinite(L: Array, slack: Array) -> None:
    shifted = np.array(L.T, order="F")
    np.fill_diagonal(shifted, L.diagonal() + (slack if slack.any() else 1.0))
    if lapack.dpotrf(shifted, overwrite_a=True)[1]:
        smallest = eigh(L, eigvals_only=True, subset_by_index=(0, 0))[0]
        raise ValueError(
            f"L is not positive semi-definite: it has the eigenvalue {smallest:.4g}, so some subsets would "
            "have negative probability. Build L from a kernel, or from features as A @ A.T."
        )
