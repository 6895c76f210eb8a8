"""Judge a forecast against what happened."""

import numpy as np

from .._core.checks import Array


def rmse(forecast: Array, truth: Array) -> float:
    return float(np.sqrt(np.mean((forecast - truth) ** 2)))


def coverage(lower: Array, upper: Array, truth: Array) -> float:
    return float(np.mean((lower <= truth) & (truth <= upper)))


def seasonal_naive(y: Array, season: int, steps: int) -> Array:
    """The forecast that repeats the last `season` values."""
    return np.resize(y[-season:], steps)
