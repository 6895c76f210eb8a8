"""Basis functions φ for f(x) = wᵀφ(x). Each returns Φ, with a row for each input and a column for each function.

Weights w ~ N(0, I) make f a GP whose kernel matrix is Φ Φᵀ.
"""

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_count, as_numbers
from ..kernels.stationary import LENGTHSCALE


def polynomials(x: ArrayLike, degree: int) -> Array:
    """1, x, x², … up to the power `degree`."""
    return np.vander(_column(x), as_count(degree, "degree") + 1, increasing=True)


def bumps(x: ArrayLike, count: int, lengthscale: float, low: float, high: float) -> Array:
    """Bumps exp(−(x − c)²/ℓ²), evenly spread from a little below `low` to a little above `high`.

    Their height shrinks as they crowd, so that between those ends Φ Φᵀ tends to the RBF kernel of this lengthscale.
    """
    count, ell = as_count(count, "count", least=1), LENGTHSCALE.check("lengthscale", lengthscale)
    if not low < high:
        raise ValueError(f"low must be below high, but they are {low} and {high}.")
    gap = (high - low + 3 * ell) / count
    centres = low - 1.5 * ell + gap * (np.arange(count) + 0.5)
    return np.sqrt(gap / (ell * np.sqrt(np.pi / 2))) * np.exp(-(((_column(x)[:, None] - centres) / ell) ** 2))


def _column(x: ArrayLike) -> Array:
    inputs = np.atleast_1d(as_numbers(x, "x"))
    if inputs.shape[1:] not in ((), (1,)):
        raise ValueError(f"x must be one column, not of shape {inputs.shape}.")
    return inputs.ravel()
