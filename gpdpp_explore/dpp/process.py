"""The DPP itself."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import DENSE_LIMIT, Array, Indices, Seed, as_generator, require_dense
from .constraints import NO_ITEMS, Constrained
from .features import FeatureL
from .matrix import DenseL
from .modes import best_mode
from .sampling import choose_eigenvectors, choose_items, choose_k_eigenvectors
from .subsets import as_subset


class DPP:
    """P(Y) = det L_Y / det(L + I), over the subsets Y of N items numbered from 0.

    L is symmetric and positive semi-definite. If L = A Aᵀ, then det L_Y is the squared volume that the
    rows of A in Y span.
    """

    def __init__(self, L: ArrayLike) -> None:
        self._problem = Constrained(DenseL(L), NO_ITEMS, NO_ITEMS)

    @classmethod
    def from_features(cls, A: ArrayLike) -> Self:
        """The DPP with L = A Aᵀ, which is never formed. Each row of A is an item."""
        return cls._over(FeatureL.checked(A))

    @classmethod
    def _over(cls, L: FeatureL) -> Self:
        return cls._of(Constrained(L, NO_ITEMS, NO_ITEMS))

    @classmethod
    def _of(cls, problem: Constrained) -> Self:
        d = cls.__new__(cls)
        d._problem = problem
        return d

    @property
    def size(self) -> int:
        """N, the number of items."""
        return self._problem.L.size

    @property
    def L(self) -> Array:
        """The whole matrix. Conditioning leaves it as it was."""
        if isinstance(L := self._problem.L, DenseL):
            return L.values
        require_dense(self.size, "L", DENSE_LIMIT, "Every method works without it.")
        return L.block(np.arange(self.size))

    def condition(self, include: Iterable[int] = (), exclude: Iterable[int] = ()) -> Self:
        """The same DPP, given that Y holds every item of `include` and none of `exclude`. Items keep their numbers."""
        include = np.union1d(self._problem.include, as_subset(include, self.size, "include"))
        exclude = np.union1d(self._problem.exclude, as_subset(exclude, self.size, "exclude"))
        return self._of(Constrained(self._problem.L, include, exclude))

    def probability(self, subset: Iterable[int]) -> float:
        return float(np.exp(self.log_probability(subset)))

    def log_probability(self, subset: Iterable[int]) -> float:
        """log P(Y), which is −∞ if the items span no volume, or break a condition."""
        problem, items = self._problem, as_subset(subset, self.size)
        return problem.L.log_minor(items) - problem.log_normaliser() if problem.allows(items) else -np.inf

    def volume(self, subset: Iterable[int]) -> float:
        """√det L_Y"""
        return float(np.exp(self._problem.L.log_minor(as_subset(subset, self.size)) / 2))

    def gains(self, subset: Iterable[int] = ()) -> Array:
        """For each item, the factor by which adding it to the subset multiplies det L_Y; 0 if it cannot join."""
        problem = self.condition(subset)._problem
        return problem.L.projections(problem.include)[1] * problem.L.diagonal * problem.free

    def all_probabilities(self) -> Array:
        """P(Y) for all 2ᴺ subsets. Bit i of the index says whether item i is in."""
        return np.exp(self._problem.all_log_minors() - self._problem.log_normaliser())

    def inclusion_probabilities(self) -> Array:
        """P(i ∈ Y) for each item: the diagonal of the marginal kernel L (L + I)⁻¹."""
        eigenvalues, vectors = self._problem.rest.spectrum
        probabilities = np.minimum(vectors**2 @ (eigenvalues / (1 + eigenvalues)), 1.0)
        probabilities[self._problem.include] = 1
        return probabilities

    def expected_size(self) -> float:
        """E|Y| = Σ λ / (1 + λ)"""
        eigenvalues, _ = self._problem.rest.spectrum
        return len(self._problem.include) + float(np.sum(eigenvalues / (1 + eigenvalues)))

    def sample(self, k: int | None = None, rng: Seed = None) -> Indices:
        """One subset, drawn exactly. With k, from the k-DPP: the same, given that Y has k items."""
        problem, generator, taken = self._problem, as_generator(rng), len(self._problem.include)
        k = None if k is None else problem.check_size(k)
        eigenvalues, vectors = problem.rest.spectrum
        if k is None:
            kept = choose_eigenvectors(eigenvalues, generator)
        else:
            problem.require_rank(k, taken + len(eigenvalues))
            kept = choose_k_eigenvectors(problem.log_polynomials(k - taken), generator)
        V = vectors if len(kept) == len(eigenvalues) else vectors[:, kept]
        return np.sort(np.append(problem.include, choose_items(V, generator)))

    def mode(self, k: int | None = None) -> Indices:
        """The likeliest subset that the library can find, of any size or of k items. Up to 20 items it is exact."""
        return best_mode(self, k)

    def __repr__(self) -> str:
        given = f", {len(self._problem.include)} in and {len(self._problem.exclude)} out"
        return f"<DPP over {self.size} items{given * (not self._problem.free.all())}>"
