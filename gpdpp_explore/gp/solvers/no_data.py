"""The solution when there is nothing to solve."""

from dataclasses import dataclass, replace

import numpy as np

from ..._core.checks import Array
from ...kernels import Kernel
from .base import Solution, Solver


@dataclass(eq=False)
class NoData(Solution):
    solver: Solver
    kernel: Kernel

    @property
    def log_marginal_likelihood(self) -> float:
        return 0.0

    def mean(self, x_new: Array) -> Array:
        return np.zeros(len(x_new))

    def variance(self, x_new: Array) -> Array:
        return self.kernel.diag(x_new)

    def covariance(self, x_new: Array) -> Array:
        return self.kernel(x_new)

    def sample(self, x_new: Array, size: int, rng: np.random.Generator) -> Array:
        return self.solver.sample_prior(self.kernel, x_new, size, rng)

    def gradient(self, x_new: Array) -> Array:
        return np.zeros_like(x_new)

    def part(self, kernel: Kernel, number: int) -> Solution:
        return replace(self, kernel=kernel)
