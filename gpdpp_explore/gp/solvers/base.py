"""The interface between a model and its linear algebra.

A solver sees checked (n, d) inputs, and targets from which the mean function has been taken.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from ..._core.checks import Array
from ..._core.differentiable import Traced
from ...kernels import Kernel

# A function of the kernel, the noise and a constant to take from y. autograd traces all three.
TrainingObjective = Callable[[Kernel, Traced, Traced], Traced]


class Solution(ABC):
    """A zero-mean GP once it has seen the data."""

    log_marginal_likelihood: float
    jitter: float

    @abstractmethod
    def mean(self, x_new: Array) -> Array: ...

    @abstractmethod
    def variance(self, x_new: Array) -> Array: ...

    @abstractmethod
    def covariance(self, x_new: Array) -> Array: ...

    @abstractmethod
    def sample(self, x_new: Array, size: int, rng: np.random.Generator) -> Array: ...

    @abstractmethod
    def part(self, kernel: Kernel) -> "Solution":
        """The posterior of the summand of f whose prior covariance is `kernel`."""


class Solver(ABC):
    @abstractmethod
    def objective(self, x: Array, y: Array) -> TrainingObjective:
        """The log marginal likelihood, or a bound on it. Work that depends only on the data is done here."""

    @abstractmethod
    def solve(self, kernel: Kernel, noise: float, x: Array, y: Array) -> Solution: ...

    @abstractmethod
    def sample_prior(self, kernel: Kernel, x: Array, size: int, rng: np.random.Generator) -> Array: ...
