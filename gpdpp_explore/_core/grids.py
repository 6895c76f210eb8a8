"""Recognise inputs that lie on an even grid, but for rounding."""

import numpy as np

from .checks import Array, Indices


def is_even(x: Array) -> bool:
    """Whether the (n, d) inputs are one column of equal steps."""
    if x.shape[1] > 1:
        return False
    even = np.linspace(x[0, 0], x[-1, 0], len(x))
    return bool(np.abs(x[:, 0] - even).max() <= _rounding(x, step=np.ptp(x) / len(x)))


def grid_nodes(x: Array, most: int) -> tuple[float, Indices] | None:
    """A step and nodes with x = min(x) + step × nodes, if a grid of at `most` steps holds the inputs."""
    if x.shape[1] > 1 or np.ptp(x) == 0:
        return None
    offsets = x[:, 0] - x.min()
    gap = np.diff(np.unique(x)).min()
    if offsets.max() > most * gap:
        return None
    step = offsets.max() / np.rint(offsets.max() / gap)
    nodes = np.rint(offsets / step).astype(np.intp)
    return (step, nodes) if np.abs(nodes * step - offsets).max() <= _rounding(x, step) else None


def _rounding(x: Array, step: float) -> float:
    return min(4 * np.spacing(np.abs(x).max()), 1e-9 * step)
