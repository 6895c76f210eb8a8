"""The interface between a model and its linear algebra.

A solver sees checked (n, d) inputs, and targets from which the mean function has been taken.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

import numpy as np
from autograd.tracer import getval

from ..._core.checks import DENSE_LIMIT, Array, Names, require_dense, require_finite
from ..._core.differentiable import Traced
from ..._core.linalg import correlate
from ..._core.parameters import Parameter
from ...kernels import Kernel
from ...kernels.gram import gram

# A function of the kernel, the noise, a constant to take from y, and by keyword whatever is `learnable`.
# autograd traces them all.
TrainingObjective = Callable[..., Traced]


class Solution(ABC):
    """A zero-mean GP once it has seen the data."""

    kernel: Kernel

    @property
    @abstractmethod
    def log_marginal_likelihood(self) -> float: ...

    @property
    def jitter(self) -> float:
        return 0.0

    @abstractmethod
    def mean(self, x_new: Array) -> Array: ...

    @abstractmethod
    def variance(self, x_new: Array) -> Array: ...

    @abstractmethod
    def covariance(self, x_new: Array) -> Array: ...

    def sample(self, x_new: Array, size: int, rng: np.random.Generator) -> Array:
        covariance, scale = self.covariance(x_new), self.kernel.evaluate_diagonal(x_new).max()
        return self.mean(x_new) + correlate(rng.standard_normal((size, len(x_new))), covariance, scale)

    @abstractmethod
    def part(self, kernel: Kernel, number: int) -> "Solution":
        """The posterior of the summand of f that has this prior covariance, and this place in the sum."""


class Solver(ABC):
    @abstractmethod
    def objective(self, x: Array, y: Array) -> TrainingObjective:
        """The log marginal likelihood, or a bound on it. Work that depends only on the data is done here."""

    @abstractmethod
    def solve(self, kernel: Kernel, noise: float, x: Array, y: Array) -> Solution: ...

    def sample_prior(self, kernel: Kernel, x: Array, size: int, rng: np.random.Generator) -> Array:
        self.require_room(x, "x")
        K = require_finite(gram(kernel, x), "The kernel")
        return correlate(rng.standard_normal((size, len(x))), K, scale=K.diagonal().max())

    def require_room(self, x: Array, name: str) -> None:
        require_joint(x, name)

    def for_columns(self, names: Names) -> Self:
        """With any inputs of its own in this order."""
        return self

    def learnable(self, x: Array) -> dict[str, tuple[Parameter, Array]]:
        """What of its own a fit may change, and where that starts."""
        return {}

    def learned(self, **values: Array) -> Self:
        return self

    def review(self, kernel: Kernel, noise: float, x: Array) -> list[str]:
        """Caveats on a fit that ended here."""
        return []


def require_joint(x: Array, name: str = "x_new") -> None:
    way_out = "Use fewer points. gp.RandomFourier() draws samples at any number of them."
    require_dense(len(x), name, DENSE_LIMIT, way_out)


def require_noise(noise: Traced, solver: Solver) -> None:
    if getval(noise) ** 2 == 0:
        raise ValueError(
            f"noise is zero, but {type(solver).__name__} rests on Woodbury's identity, which divides by it. "
            "Give a small noise, or use gp.Exact()."
        )


def require_stationary(kernel: Kernel, solver: Solver) -> None:
    if not kernel.stationary:
        raise ValueError(
            f"{type(solver).__name__} needs a stationary kernel, one that depends on x − x′ alone, and this one does "
            "not. Use gp.VFE(200), which takes any kernel."
        )
