"""Changes of scale for y."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .._core.checks import Array


@dataclass(frozen=True)
class LogScale:
    """z = c (1 + log(y / c)), where c is the geometric mean of the training y.

    Near c, z is y. So z keeps the units of y, and since the slopes dz/dy at the training points multiply
    to one, a model of z and a model of y can be compared by their marginal likelihoods.
    """

    centre: float

    @classmethod
    def of(cls, y: Array) -> Self:
        return cls(float(np.exp(np.log(y).mean())))

    def forward(self, y: Array) -> Array:
        return self.centre * (1 + np.log(y / self.centre))

    def back(self, z: Array) -> Array:
        # A wild band may reach past what a float can hold.
        return self.centre * np.exp(np.minimum(z / self.centre - 1, 300))

    def effect(self, change: Array) -> Array:
        """What adding `change` to z does to y: it multiplies it by this."""
        return np.exp(change / self.centre)


class PlainScale:
    def forward(self, y: Array) -> Array:
        return y

    def back(self, z: Array) -> Array:
        return z

    def effect(self, change: Array) -> Array:
        return change
