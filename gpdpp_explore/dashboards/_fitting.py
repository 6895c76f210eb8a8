"""A fit on a page stays within the sliders, and never leaves the student worse off than they were."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ..kernels import Kernel

Settings = TypeVar("Settings")


def slider_ranges(kernel: Kernel, x_extent: float, y_spread: float) -> dict[str, tuple[float, float]]:
    return {name: parameter.range(x_extent, y_spread) for name, parameter in kernel.declarations().items()}


def on_slider(value: float, low: float, high: float) -> float:
    """A learned value as a slider can show it."""
    return float(np.clip(float(f"{value:.4g}"), low, high))


def within_sliders(kernel: Kernel, x_extent: float, y_spread: float) -> Kernel:
    ranges = slider_ranges(kernel, x_extent, y_spread)
    return kernel.replace(**{name: on_slider(value, *ranges[name]) for name, value in kernel.parameters.items()})


def better(fitted: Settings, start: Settings, score: Callable[[Settings], float]) -> Settings:
    """Rounding for the sliders can cost more than a fit has gained, if it began at the summit."""
    return max(fitted, start, key=score)
