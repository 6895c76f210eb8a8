"""L as a whole matrix: its checks, rank and spectrum, at any scale."""

from collections.abc import Sized
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh, lapack

from .._core.checks import DENSE_LIMIT, Array, Indices, as_numbers, require_dense
from .._core.linalg import EPSILON, pivoted_cholesky
from .ensemble import EVERY, Ensemble
from .features import GRADED, singular_spectrum


class DenseL(Ensemble):
    def __init__(self, L: ArrayLike) -> None:
        if isinstance(L, Sized) and getattr(L, "shape", None) != ():
            require_dense(len(L), "L", DENSE_LIMIT, "Use DPP.from_features(A), which never forms L.")
        matrix = as_numbers(L, "L")
        if matrix.size == 0:
            raise ValueError("L is empty. Give at least one item.")
        if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(
                f"L must be a square matrix, not of shape {matrix.shape}. For features, use DPP.from_features."
            )
        precision = np.finfo(np.float32).eps if np.asarray(L).dtype == np.float32 else EPSILON
        self.width = len(matrix)
        # Our own rounding can add up over the items, while that of single-precision entries is random.
        self.tolerance = 8 * float(max(len(matrix) * EPSILON, np.sqrt(len(matrix)) * precision))
        # Each item is allowed rounding of its own size, and a tiny one that of the largest entry.
        slack = max(8 * len(matrix) * precision, 1e-10) * np.abs(matrix.diagonal())
        slack += max(8 * len(matrix) * EPSILON, precision) * np.abs(matrix).max()
        _require_symmetric(matrix, slack)
        self.values: Array = matrix / 2 + matrix.T / 2
        self.values.flags.writeable = False
        _require_positive_semidefinite(self.values, slack)
        self.diagonal = np.maximum(self.values.diagonal(), 0)

    def block(self, rows: Indices, columns: Indices | slice = EVERY) -> Array:
        return self.values[rows, columns] if isinstance(columns, slice) else self.values[rows[:, None], columns]

    def features(self, items: Indices) -> Array:
        """A with A Aᵀ = L_Y, and as many columns as that has rank."""
        return np.sqrt(self.diagonal[items])[:, None] * pivoted_cholesky(self.similarities(items), self.tolerance)[0]

    @cached_property
    def rank(self) -> int:
        return self.features(np.arange(self.size)).shape[1]

    @cached_property
    def spectrum(self) -> tuple[Array, Array]:
        """The positive eigenvalues, and their eigenvectors as columns."""
        if self.rank == 0:
            return np.zeros(0), np.zeros((self.size, 0))
        if self.rank < self.size or self.diagonal.max() > GRADED * self.diagonal.min():
            return singular_spectrum(self.features(np.arange(self.size)))
        eigenvalues, vectors = eigh(self.values, driver="evd", check_finite=False)
        return np.maximum(eigenvalues, EPSILON * self.diagonal.min()), vectors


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
