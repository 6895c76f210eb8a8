"""A Gaussian process once it has seen data."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, Names, Seed, as_count, as_generator, as_inputs, require_draws, require_finite
from ..kernels import Kernel
from ..kernels.base import summands
from .means import Mean, mean_at
from .solvers.base import Solution

Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Posterior:
    """p(f | y), as returned by `GaussianProcess.condition`. With K_y = K + σ_y² I:

    mean        m(x*) + K_* K_y⁻¹ (y − m(x))
    covariance  K_** − K_* K_y⁻¹ K_*ᵀ
    """

    kernel: Kernel
    noise: float
    _prior_mean: Mean = field(repr=False)
    _solution: Solution = field(repr=False)
    _columns: int | None = field(repr=False)
    _names: Names = field(default=None, repr=False)

    def mean(self, x_new: ArrayLike) -> Array:
        x = self._inputs(x_new)
        return require_finite(mean_at(self._prior_mean, x) + self._solution.mean(x), "The mean")

    def variance(self, x_new: ArrayLike, noisy: bool = False) -> Array:
        """The variance of f, or with `noisy` that of a new observation y."""
        variance = require_finite(self._solution.variance(self._inputs(x_new)), "The variance")
        return np.maximum(variance, 0) + (self.noise**2 if noisy else 0)

    def band(self, x_new: ArrayLike, noisy: bool = False) -> tuple[Array, Array]:
        """The lower and upper ends of the central 95% interval for f, or with `noisy` for a new y."""
        mean, half_width = self.mean(x_new), Z_95 * np.sqrt(self.variance(x_new, noisy))
        return mean - half_width, mean + half_width

    def covariance(self, x_new: ArrayLike) -> Array:
        covariance = require_finite(self._solution.covariance(self._inputs(x_new)), "The covariance")
        np.fill_diagonal(covariance, np.maximum(covariance.diagonal(), 0))
        return covariance

    def sample(self, x_new: ArrayLike, size: int = 1, rng: Seed = None) -> Array:
        """`size` joint draws of f, one in each row."""
        x, size = self._inputs(x_new), as_count(size, "size")
        require_draws(size, len(x))
        draws = self._solution.sample(x, size, as_generator(rng))
        return require_finite(mean_at(self._prior_mean, x) + draws, "A sample")

    @property
    def jitter(self) -> float:
        """What had to be added to the diagonal of K_y to factor it; usually 0."""
        return self._solution.jitter

    @property
    def log_marginal_likelihood(self) -> float:
        """log p(y) of the data that this posterior has seen, with `jitter` counted as noise. For VFE, a lower bound."""
        return self._solution.log_marginal_likelihood

    @property
    def parts(self) -> tuple["Posterior", ...]:
        """The posterior of each summand of the kernel. Their means and the prior mean add up to `mean`."""
        return tuple(
            replace(self, kernel=kernel, _prior_mean=None, _solution=self._solution.part(kernel, number))
            for number, kernel in enumerate(summands(self.kernel))
        )

    def _inputs(self, x_new: ArrayLike) -> Array:
        x = as_inputs(x_new, "x_new", self._columns, self._names)
        return x if self._columns else self.kernel.check_inputs(x)
