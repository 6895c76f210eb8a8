"""Periods worth trying for a series."""

from itertools import pairwise

import numpy as np

from .._core.checks import Array
from .._core.scales import LONGEST_GRID, strongest_periods

# A sharp season puts much of its power into harmonics, so a peak may be a fraction of the true period.
MULTIPLES = (1, 2, 3, 4)
FEWEST_POINTS = 8
# Noise alone passes this multiple of a periodogram's local median about once in 10¹² frequencies.
CLEAR = 40


def detrended(x: Array, y: Array) -> Array:
    line = np.vander((x - x.mean()) / np.ptp(x), 2)
    return y - line @ np.linalg.lstsq(line, y)[0]


def candidate_periods(x: Array, y: Array, clear: list[float]) -> list[float]:
    """Peaks of the periodograms of y and of its changes, where a wandering level cannot drown a small cycle.

    A multiple of a `clear` period would fit as well as that one does, so it gives way to it.
    """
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
    found = span * np.array(periods)
    multiples = found[:, None] / np.array(clear)
    repeats = (np.abs(multiples - np.clip(np.rint(multiples), 1, 12)) < 0.05).any(axis=1)
    return [*clear, *found[~repeats].tolist()]


def clear_periods(x: Array, y: Array, step: float) -> list[float]:
    """The two strongest cycles of a long, sorted series, of those that stand far above the frequencies around them."""
    step = max(step, np.ptp(x) / LONGEST_GRID)
    on_grid = np.bincount(np.rint((x - x[0]) / step).astype(int), detrended(x, y))
    power = np.abs(np.fft.rfft(on_grid * np.hanning(len(on_grid)))) ** 2
    edges = np.unique(np.geomspace(16, max(len(power), 16), 24).round().astype(int))
    peaks = [
        (band.max(), first + band.argmax())
        for first, end in pairwise(edges)
        if (band := power[first:end]).size and band.max() > max(CLEAR * np.median(band), 1e-5 * power.sum())
    ]
    return [float(step * len(on_grid) / cycles) for _, cycles in sorted(peaks)[-2:]]
