"""k(x, x) for many kernels at the same x, as a fit needs."""

from functools import reduce

import numpy as np

from .._core.checks import Array, Indices
from .._core.differentiable import Traced, gather
from .base import Combination, Kernel


class Gram:
    """On an even grid, gaps allowed, a stationary kernel takes about n distinct values rather than n²."""

    def __init__(self, x: Array) -> None:
        self._x = x
        self._lattice = _distinct_lags(x)

    def __call__(self, kernel: Kernel) -> Traced:
        if self._lattice is not None and kernel.stationary:
            lags, index = self._lattice
            return gather(kernel.evaluate(lags, lags[:1]), index)
        if self._lattice is not None and isinstance(kernel, Combination):
            parts = [part for part in kernel.parts if not part.stationary]
            if stationary := tuple(part for part in kernel.parts if part.stationary):
                parts.append(type(kernel)(stationary))
            return reduce(type(kernel).combine, map(self, parts))
        return kernel.evaluate(self._x, self._x)


def _distinct_lags(x: Array) -> tuple[Array, Indices] | None:
    """Lags and an index with |xᵢ − xⱼ| = lags[index[i, j]], if x lies on a short enough grid."""
    if x.shape[1] > 1 or np.ptp(x) == 0:
        return None
    offsets = x[:, 0] - x.min()
    steps = np.rint(offsets.max() / np.diff(np.unique(x)).min())
    if steps > len(x) ** 2 / 8:
        return None
    step = offsets.max() / steps
    nodes = np.rint(offsets / step).astype(np.intp)
    rounding = min(4 * np.spacing(np.abs(x).max()), 1e-9 * step)
    if np.abs(nodes * step - offsets).max() > rounding:
        return None
    return step * np.arange(steps + 1)[:, None], np.abs(nodes[:, None] - nodes)
