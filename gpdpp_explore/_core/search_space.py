"""Named parameters as one vector of unit-free coordinates, with bounds and starts taken from the data."""

from collections.abc import Mapping
from dataclasses import dataclass

import autograd.numpy as anp
import numpy as np

from .checks import Array
from .differentiable import Traced
from .parameters import Kind, Parameter, Value
from .scales import Scales

# How far past its useful range a search may take a length or an amplitude.
REACH = 100.0


@dataclass(frozen=True, eq=False)
class _Block:
    """One parameter's coordinates: (value − origin) / unit, or the logarithm of that if it is positive."""

    parameter: Parameter
    shape: tuple[int, ...]
    origin: Array
    unit: Array
    low: Array
    high: Array
    periods: list[Array]

    @classmethod
    def of(cls, parameter: Parameter, value: Value, scales: Scales) -> "_Block":
        def spread(numbers: Value) -> Array:
            return np.broadcast_to(numbers, np.shape(value) or 1).astype(float).ravel()

        by_axis = parameter.per_axis and np.size(value) > 1
        extent = scales.extent if by_axis else scales.extent.max()
        if parameter.kind is Kind.SCALE:
            # Distances add up over the axes.
            extent = extent * np.sqrt(len(scales.extent)) if by_axis else np.linalg.norm(scales.extent)
        unit = parameter.unit(extent, scales.y_size)

        origin: Value = 0.0
        low, high = parameter.low, parameter.high
        if parameter.kind is Kind.LOCATION:
            centre = scales.centre if by_axis else scales.centre.mean()
            origin = centre if parameter.x_power else scales.y_level
        elif parameter.kind is Kind.POINTS:
            origin, unit = scales.centre, scales.extent / len(value) ** (1 / len(scales.extent))
        elif parameter.positive:
            low *= (scales.y_spread / scales.y_size) ** parameter.y_power
            if parameter.x_power == 1:  # a long series can hold detail far below its extent
                low = np.minimum(low, (scales.spacing if by_axis else scales.spacing.max()) / unit)
            low, high = np.log(low), np.log(high)

        periods = []
        if parameter.kind is Kind.PERIOD:
            periods = (
                scales.periods
                if by_axis
                else [np.roll(np.concatenate(scales.periods), -i) for i in range(np.size(value))]
            )
        return cls(parameter, np.shape(value), spread(origin), spread(unit), spread(low), spread(high), periods)

    def encode(self, value: Value) -> Array:
        relative = (np.ravel(value) - self.origin) / self.unit
        if not self.parameter.positive:
            return relative
        # Zero has no logarithm, and no gradient near it, so it starts from the bottom of the useful range.
        return np.log(relative, out=self.low.copy(), where=relative > 0)

    def bounds(self) -> tuple[Array, Array]:
        margin = np.log(REACH) * max(1, self.parameter.y_power) if self.parameter.positive else REACH
        return self.low - margin, self.high + margin * (not self.parameter.capped)

    def start(self, given: Array, rng: np.random.Generator, boldness: float) -> Array:
        """A start in the useful range: its middle at boldness 0, anywhere in it at boldness 1."""
        if self.parameter.kind in (Kind.WEIGHTS, Kind.POINTS):
            return given
        if self.parameter.kind is Kind.LOCATION:
            return np.zeros_like(given)
        if self.parameter.kind is Kind.PERIOD:
            # The strongest peak can be a harmonic of the true period.
            multiple = rng.choice([1, 1, 2, 3]) if boldness else 1
            chosen = [peaks[int(len(peaks) * boldness * rng.random() ** 2)] for peaks in self.periods]
            return self.encode(multiple * np.array(chosen))
        return self.low + (self.high - self.low) * (0.5 + boldness * rng.uniform(-0.5, 0.5, given.size))


class SearchSpace:
    def __init__(self, declared: Mapping[str, Parameter], values: Mapping[str, Value], scales: Scales) -> None:
        self._blocks = {name: _Block.of(declared[name], values[name], scales) for name in declared}
        blocks = list(self._blocks.values())
        ends = np.cumsum([block.unit.size for block in blocks])
        self._places = {
            name: slice(end - block.unit.size, end)
            for (name, block), end in zip(self._blocks.items(), ends, strict=True)
        }
        self._origin = np.concatenate([block.origin for block in blocks])
        self._unit = np.concatenate([block.unit for block in blocks])
        self._positive = np.concatenate([np.full(b.unit.size, b.parameter.positive) for b in blocks])
        self._is_period = np.concatenate([np.full(b.unit.size, bool(b.periods)) for b in blocks])
        self.given = np.concatenate([block.encode(values[name]) for name, block in self._blocks.items()])
        self.low, self.high = np.concatenate([block.bounds() for block in blocks], axis=1)

    def decode(self, point: Traced) -> dict[str, Traced]:
        relative = anp.where(self._positive, anp.exp(point * self._positive), point)
        flat = self._origin + self._unit * relative
        return {
            name: flat[place].reshape(shape) if (shape := self._blocks[name].shape) else flat[place.start]
            for name, place in self._places.items()
        }

    def start(self, rng: np.random.Generator, boldness: float) -> Array:
        starts = [b.start(self.given[self._places[name]], rng, boldness) for name, b in self._blocks.items()]
        return np.concatenate(starts)

    def strides(self, point: Array) -> Array:
        """A sensible first step in each coordinate. A period's errors add up over its cycles in the data."""
        return np.exp(np.minimum(point, 0) * self._is_period)

    def on_bounds(self, point: Array) -> dict[str, str]:
        """Which parameters lie on a bound (or beyond it, where they began), and on which."""
        capped = np.concatenate([np.full(b.unit.size, b.parameter.capped) for b in self._blocks.values()])
        sides = {"lower": point <= self.low + 1e-6, "upper": (point >= self.high - 1e-6) & ~capped}
        return {name: side for name, place in self._places.items() for side, on in sides.items() if on[place].any()}
