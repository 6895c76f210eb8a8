"""What the three tabs of the Gaussians lesson share."""

from dataclasses import dataclass, replace

import numpy as np

from ...._core.checks import Array
from ....widgets.marks import Handles
from ....widgets.view import Axis

TABS = PAIR, VALUES, FUNCTION = ("Two values", "Many values", "A function")
LAST_INDEX = 20
Y_AXIS = Axis("Value y", -3.5, 3.5)


@dataclass(frozen=True)
class Settings:
    tab: str = PAIR
    correlation: float = 0.7
    y1: float = 1.5
    y2: float = 0.5
    dimensions: int = 5
    neighbours: float = 0.9  # the correlation between one value and the next
    lecture_matrix: bool = False
    pins: tuple[tuple[int, float], ...] = ((1, 1.5), (5, -0.5), (10, -1.4), (17, 1.0))  # index from 1, and value
    held: int = 20
    probe: float = 13.0
    noise: float = 0.05
    seed: int = 0


def size(s: Settings) -> int:
    return s.dimensions if s.tab == VALUES else LAST_INDEX


def pins(s: Settings) -> tuple[Array, Array]:
    """The indices and values of the pins that this many dimensions have room for."""
    shown = [pin for pin in s.pins if pin[0] <= size(s)]
    return np.array([index for index, _ in shown], dtype=int), np.array([value for _, value in shown])


def pin(s: Settings, x: float, y: float) -> Settings:
    index = min(max(round(x), 1), size(s))
    return replace(s, pins=tuple(sorted({**dict(s.pins), index: Y_AXIS.clip(round(y, 2))}.items())))


def pin_next(s: Settings) -> Settings:
    """Pin the free value that lies farthest from all pins."""
    taken, free = pins(s)[0], np.setdiff1d(np.arange(1, size(s) + 1), pins(s)[0])
    return pin(s, max(free, key=lambda index: np.abs(taken - index).min(initial=size(s))), 1.0) if free.size else s


def pin_handles(s: Settings) -> Handles:
    def move(s: Settings, number: int, _: float, y: float) -> Settings:
        return pin(s, s.pins[number][0], y)

    def unpin(s: Settings, number: int) -> Settings:
        return replace(s, pins=s.pins[:number] + s.pins[number + 1 :])

    indices, values = pins(s)
    names = [f"Pinned value {index}" for index in indices]
    return Handles(indices, values, names, move, unpin, role="data", label="Pinned" if names else "")
