"""What the three tabs of the Gaussians lesson share."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from ...._core.checks import Array
from ....widgets.fields import Flag, Many, Number, OneOf, Row, Seed, Whole
from ....widgets.marks import Handles
from ....widgets.view import Axis

TABS = PAIR, VALUES, FUNCTION = ("Two values", "Many values", "A function")
LAST_INDEX = 20
Y_AXIS = Axis("Value y", -3.5, 3.5)
PINS = Many(Row(Whole(1, LAST_INDEX), Number(Y_AXIS.low, Y_AXIS.high)), LAST_INDEX)


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = PAIR
    correlation: Annotated[float, Number(-0.99, 0.99)] = 0.7
    y1: Annotated[float, Number(-3, 3)] = 1.5
    y2: Annotated[float, Number(-3, 3)] = 0.5
    dimensions: Annotated[int, OneOf([2, 5, 20])] = 5
    neighbours: Annotated[float, Number(0, 0.99)] = 0.9  # the correlation between one value and the next
    lecture_matrix: Flag = False
    pins: Annotated[tuple[tuple[int, float], ...], PINS] = (
        (1, 1.5),
        (5, -0.5),
        (10, -1.4),
        (17, 1.0),
    )  # index from 1, and value
    held: Annotated[int, Whole(2, 153)] = 20
    probe: Annotated[float, Number(1, LAST_INDEX)] = 13.0
    noise: Annotated[float, Number(0.01, 2)] = 0.05
    seed: Seed = 0

    def __post_init__(self) -> None:
        if [index for index, _ in self.pins] != sorted(dict(self.pins)):
            raise ValueError("The pins must be in order, one for each index.")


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
