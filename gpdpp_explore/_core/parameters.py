"""A parameter declares its name, symbol and range once. Sliders and the optimiser both read that."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import autograd.numpy as anp
import numpy as np

from .checks import Array, as_numbers

# One number, or one for each axis of x.
Value = Any


class Kind(Enum):
    SCALE = auto()  # positive, searched on a log scale
    PERIOD = auto()  # a scale whose good values are narrow peaks, so starts come from the periodogram
    LOCATION = auto()  # any real number, measured from the data's centre
    POINTS = auto()  # rows of inputs, which every start leaves where they were given
    WEIGHTS = auto()  # an unbounded array, with no slider


@dataclass(frozen=True)
class Parameter:
    """`low` to `high` is the useful range, in units of (extent of x)^x_power × (spread of y)^y_power."""

    word: str
    symbol: str
    low: float = -np.inf
    high: float = np.inf
    kind: Kind = Kind.SCALE
    x_power: int = 0
    y_power: int = 0
    per_axis: bool = False
    per_component: bool = False
    may_be_zero: bool = False
    capped: bool = False  # a search stops at `high`, and resting there is no caveat
    decay: float = 0.0

    @property
    def positive(self) -> bool:
        return self.kind in (Kind.SCALE, Kind.PERIOD)

    def penalty(self, value: Value) -> Value:
        """What a search pays for this value. A length acts as a weight of one over it."""
        return self.decay / 2 * anp.sum(value ** (-2 if self.positive else 2))

    def unit(self, x_extent: Value, y_spread: float) -> Value:
        return x_extent**self.x_power * y_spread**self.y_power

    def range(self, x_extent: float, y_spread: float) -> tuple[float, float]:
        """The useful range for data of this size."""
        unit = self.unit(x_extent, y_spread)
        return self.low * unit, self.high * unit

    def field(self, default: float) -> Any:
        """A dataclass field that carries this declaration."""
        return field(default=default, metadata={"parameter": self})

    def check(self, name: str, value: Value) -> float | Array:
        """`value` as a float or a read-only array."""
        numbers = as_numbers(value, name)
        each = "column of x" if self.per_axis else "component" if self.per_component else ""
        if self.kind is not Kind.WEIGHTS and (numbers.ndim > bool(each) or numbers.size == 0):
            allowed = f"one number, or one for each {each}" if each else "one number"
            raise ValueError(f"{name} must be {allowed}, not an array of shape {numbers.shape}.")
        if self.positive and (numbers < 0 if self.may_be_zero else numbers <= 0).any():
            allowed = "zero or positive" if self.may_be_zero else "positive"
            raise ValueError(f"{name} must be {allowed}, not {numbers.tolist()}.")
        if numbers.ndim == 0:
            return float(numbers)
        numbers.flags.writeable = False
        return numbers
