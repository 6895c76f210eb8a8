"""Basis functions φ for f(x) = wᵀφ(x). Each returns Φ, with a row for each input and a column for each function.

Weights w ~ N(0, I) make f a GP whose kernel matrix is Φ Φᵀ.
"""

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import DENSE_LIMIT, Array, as_count, as_numbers, require_entries, require_finite
from ..kernels.stationary import LENGTHSCALE

__all__ = ["bumps", "polynomials"]


def polynomials(x: ArrayLike, degree: int) -> Array:
    """φ(x) = 1, x, x², …: powers, with a row for each input.

    Args:
        x: One column of inputs.
        degree: The highest power.
    """
    inputs, degree = _column(x), as_count(degree, "degree", most=DENSE_LIMIT)
    require_entries(len(inputs), degree + 1, "degree", "Use a lower one.")
    with np.errstate(over="ignore"):
        return require_finite(np.vander(inputs, degree + 1, increasing=True), "A power of x")


def bumps(x: ArrayLike, count: int, lengthscale: float, low: float, high: float) -> Array:
    """φ(x) ∝ exp(−(x − c)²/ℓ²): bumps whose centres c are evenly spread.

    Their height shrinks as they crowd, so that Φ Φᵀ tends to the RBF kernel of this lengthscale.

    Args:
        x: One column of inputs.
        count: The number of bumps.
        lengthscale: ℓ.
        low, high: The range to cover. The centres reach a little beyond it.
    """
    count, ell = as_count(count, "count", least=1), LENGTHSCALE.check("lengthscale", lengthscale)
    require_entries(max(len(inputs := _column(x)), 1), count, "count", "Use fewer bumps.")
    if not low < high:
        raise ValueError(f"low must be below high, but they are {low} and {high}.")
    gap = (high - low + 3 * ell) / count
    centres = low - 1.5 * ell + gap * (np.arange(count) + 0.5)
    return np.sqrt(gap / (ell * np.sqrt(np.pi / 2))) * np.exp(-(((inputs[:, None] - centres) / ell) ** 2))


def _column(x: ArrayLike) -> Array:
    inputs = np.atleast_1d(as_numbers(x, "x"))
    if inputs.shape[1:] not in ((), (1,)):
        raise ValueError(f"x must be one column, not of shape {inputs.shape}.")
    return inputs.ravel()
