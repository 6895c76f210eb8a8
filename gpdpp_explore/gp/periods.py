"""Periods worth trying for a series."""

import numpy as np

from .._core.checks import Array
from .._core.scales import strongest_periods

# A sharp season puts much of its power into harmonics, so a peak may be a fraction of the true period.
MULTIPLES = (1, 2, 3, 4)
FEWEST_POINTS = 8


def detrended(x: Array, y: Array) -> Array:
    line = np.vander((x - x.mean()) / np.ptp(x), 2)
    return y - line @ np.linalg.lstsq(line, y)[0]


def candidate_periods(x: Array, y: Array) -> list[float]:
    """Peaks of the periodograms of y and of its changes, where a wandering level cannot drown a small cycle."""
    if len(x) < FEWEST_POINTS:
        return []
    span = np.ptp(x)
    t, spacing = (x - x[0]) / span, float(np.median(np.diff(np.unique(x))) / span)
    slow, quick = strongest_periods(t, y, spacing), strongest_periods(t[1:], np.diff(y), spacing)
    periods: list[float] = []
    for period in [*np.outer(MULTIPLES, quick[:2]).ravel(), *quick[2:], *slow]:
        # Two periods are the same if they stay within a quarter of a cycle over the whole series.
        if period <= 0.5 and all(abs(1 / period - 1 / other) > 0.25 for other in periods):
            periods.append(float(period))
    return [float(span * period) for period in periods]
