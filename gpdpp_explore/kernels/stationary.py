"""Kernels that depend on x − x′ alone."""

from abc import abstractmethod

import autograd.numpy as np
from autograd.tracer import getval

from .._core.differentiable import Traced, scaled, squared_distances
from .._core.parameters import Parameter
from .base import Kernel

LENGTHSCALE = Parameter("Lengthscale", "ℓ", 0.005, 2.0, x_power=1, per_axis=True)
VARIANCE = Parameter("Variance", "σ²", 0.01, 10.0, y_power=2)


class Stationary(Kernel):
    """k = σ² ρ(r²), where r is the distance between two inputs once `embed` has placed them."""

    variance: float

    @abstractmethod
    def embed(self, x: Traced) -> Traced:
        """Coordinates in which a unit of distance is one lengthscale."""

    @abstractmethod
    def correlation(self, r2: Traced) -> Traced:
        """ρ as a function of squared distance, with ρ(0) = 1."""

    @property
    def stationary(self) -> bool:
        return True

    def evaluate(self, x1: Traced, x2: Traced) -> Traced:
        # Shift before scaling, or inputs such as Unix times lose their differences to rounding.
        anchor = getval(x2)[0]
        left = self.embed(x1 - anchor)
        right = left if x2 is x1 else self.embed(x2 - anchor)
        return scaled(self.variance, self.correlation(squared_distances(left, right)))

    def evaluate_diagonal(self, x: Traced) -> Traced:
        return self.variance * np.ones(len(x))
