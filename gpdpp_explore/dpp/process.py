"""The DPP itself."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Indices, Seed, as_count, as_generator
from .matrix import DenseL
from .sampling import choose_eigenvectors, choose_items, choose_k_eigenvectors
from .subsets import all_log_minors, as_subset


class DPP:
    """P(Y) = det L_Y / det(L + I), over the subsets Y of N items numbered from 0.

    L is symmetric and positive semi-definite. If L = A Aᵀ, then det L_Y is the squared volume that the
    rows of A in Y span.
    """

    def __init__(self, L: ArrayLike) -> None:
        self._matrix = DenseL(L)

    @property
    def L(self) -> Array:
        return self._matrix.values

    def probability(self, subset: Iterable[int]) -> float:
        return float(np.exp(self.log_probability(subset)))

    def log_probability(self, subset: Iterable[int]) -> float:
        """log P(Y), which is −∞ if the items span no volume."""
        return self._log_minor(subset) - self._log_normaliser()

    def volume(self, subset: Iterable[int]) -> float:
        """√det L_Y"""
        return float(np.exp(self._log_minor(subset) / 2))

    def all_probabilities(self) -> Array:
        """P(Y) for all 2ᴺ subsets. Bit i of the index says whether item i is in."""
        return np.exp(all_log_minors(self._matrix) - self._log_normaliser())

    def inclusion_probabilities(self) -> Array:
        """P(i ∈ Y) for each item: the diagonal of the marginal kernel L (L + I)⁻¹."""
        eigenvalues, vectors = self._matrix.spectrum
        return np.minimum(vectors**2 @ (eigenvalues / (1 + eigenvalues)), 1.0)

    def expected_size(self) -> float:
        """E|Y| = Σ λ / (1 + λ)"""
        eigenvalues, _ = self._matrix.spectrum
        return float(np.sum(eigenvalues / (1 + eigenvalues)))

    def sample(self, k: int | None = None, rng: Seed = None) -> Indices:
        """One subset, drawn exactly. With k, from the k-DPP: the same, given that Y has k items."""
        generator = as_generator(rng)
        k = None if k is None else self._check_size(k)
        eigenvalues, vectors = self._matrix.spectrum
        if k is None:
            kept = choose_eigenvectors(eigenvalues, generator)
        else:
            kept = choose_k_eigenvectors(eigenvalues, k, generator)
        return choose_items(vectors[:, kept], generator)

    def _log_minor(self, subset: Iterable[int]) -> float:
        return self._matrix.log_minor(as_subset(subset, self._matrix.size))

    def _log_normaliser(self) -> float:
        """log det(L + I)"""
        eigenvalues, _ = self._matrix.spectrum
        return float(np.log1p(eigenvalues).sum())

    def _check_size(self, k: int) -> int:
        k = as_count(k, "k")
        if k > self._matrix.size:
            raise ValueError(f"k is {k}, but there are only {self._matrix.size} items. Choose a smaller k.")
        if k > self._matrix.rank:
            raise ValueError(
                f"k is {k}, but L has rank {self._matrix.rank}, and no larger subset can occur. Choose a smaller k."
            )
        return k

    def __repr__(self) -> str:
        return f"<DPP over {self._matrix.size} items>"
