"""Mean functions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_numbers, as_targets

Mean = float | Callable[[Array], ArrayLike] | None


def mean_at(mean: Mean, x: Array) -> Array:
    """m(x) for (n, d) inputs. A function of one column receives it as (n,)."""
    if not callable(mean):
        return np.full(len(x), mean or 0.0)
    values = as_numbers(mean((x[:, 0] if x.shape[1] == 1 else x).copy()), "mean(x)")
    return np.full(len(x), values) if values.ndim == 0 else as_targets(values, len(x), "mean(x)")
