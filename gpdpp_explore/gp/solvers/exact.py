"""The textbook solver: one Cholesky factor of K + σ_y² I."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..._core.checks import DENSE_LIMIT, Array, as_count, require_dense, require_finite
from ..._core.differentiable import gaussian_log_density, log_density
from ..._core.linalg import Cholesky, correlate
from ...kernels import Kernel
from ...kernels.gram import Gram
from .base import Solution, Solver, TrainingObjective

# Predictions go in blocks of this many covariances, so their memory does not grow with x_new.
BLOCK = 2**21


@dataclass(frozen=True)
class Exact(Solver):
    """Exact inference in O(n³) time and O(n²) memory, for at most `max_points` points."""

    max_points: int = DENSE_LIMIT

    def __post_init__(self) -> None:
        as_count(self.max_points, "max_points", least=1)

    def objective(self, x: Array, y: Array) -> TrainingObjective:
        self.require_room(x, "x")
        gram = Gram(x)
        return lambda kernel, noise, level: gaussian_log_density(gram(kernel), noise**2, y - level)

    def solve(self, kernel: Kernel, noise: float, x: Array, y: Array) -> Solution:
        self.require_room(x, "x")
        factor = Cholesky.of(kernel.evaluate(x, x), noise * noise)
        weights = factor.solve(y)
        return ExactSolution(self, kernel, x, factor, weights, log_density(factor, y, weights), factor.jitter)

    def sample_prior(self, kernel: Kernel, x: Array, size: int, rng: np.random.Generator) -> Array:
        self.require_room(x, "x")
        K = require_finite(kernel.evaluate(x, x), "The kernel")
        return correlate(rng.standard_normal((size, len(x))), K, scale=K.diagonal().max())

    def require_room(self, x: Array, name: str) -> None:
        way_out = f"Use fewer points, or allow it with solver=gp.Exact(max_points={len(x)})."
        require_dense(len(x), name, self.max_points, way_out)


@dataclass(frozen=True, eq=False)
class ExactSolution(Solution):
    solver: Exact
    kernel: Kernel
    x: Array
    factor: Cholesky  # of K_y = K + σ_y² I
    weights: Array  # K_y⁻¹ y
    log_marginal_likelihood: float
    jitter: float

    def mean(self, x_new: Array) -> Array:
        """K_* K_y⁻¹ y"""
        return self._in_blocks(x_new, lambda block: self.kernel.evaluate(block, self.x) @ self.weights)

    def variance(self, x_new: Array) -> Array:
        def reduction(block: Array) -> Array:
            V = self._whitened(block)
            return np.einsum("ij,ij->i", V, V)

        return self.kernel.evaluate_diagonal(x_new) - self._in_blocks(x_new, reduction)

    def covariance(self, x_new: Array) -> Array:
        """K_** − K_* K_y⁻¹ K_*ᵀ"""
        self.solver.require_room(x_new, "x_new")
        V = self._whitened(x_new)
        covariance = V @ V.T
        return np.subtract(self.kernel.evaluate(x_new, x_new), covariance, out=covariance)

    def sample(self, x_new: Array, size: int, rng: np.random.Generator) -> Array:
        covariance = require_finite(self.covariance(x_new), "The covariance")
        normals = rng.standard_normal((size, len(x_new)))
        prior_variance = self.kernel.evaluate_diagonal(x_new).max()
        return self.mean(x_new) + correlate(normals, covariance, scale=prior_variance)

    def part(self, kernel: Kernel) -> Solution:
        return replace(self, kernel=kernel)

    def _whitened(self, x_new: Array) -> Array:
        """V with V Vᵀ = K_* K_y⁻¹ K_*ᵀ"""
        return self.factor.whiten(self.kernel.evaluate(x_new, self.x))

    def _in_blocks(self, x_new: Array, predict: Callable[[Array], Array]) -> Array:
        rows = max(1, BLOCK // len(self.x))
        return np.concatenate([predict(x_new[i : i + rows]) for i in range(0, len(x_new), rows)])
