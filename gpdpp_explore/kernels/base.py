"""What every kernel can do, and the algebra of kernels."""

import copy
import dataclasses
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import reduce
from itertools import chain
from typing import Any, ClassVar, Self

import autograd.numpy as anp
import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import DENSE_LIMIT, Array, as_inputs, column_names, require_dense, require_finite
from .._core.differentiable import Traced
from .._core.hashing import hash_numbers
from .._core.parameters import Parameter, Value

DEEPEST, MOST_PARTS = 30, 1000


@dataclass(frozen=True, eq=False, repr=False)
class Kernel(ABC):
    """A covariance function k(x, x′).

    A subclass is a frozen dataclass whose fields declare its parameters. It writes `evaluate` with
    `autograd.numpy`, and gets checks, gradients and sliders from that.
    """

    # Whether work on each input outweighs work on each pair, so that a matrix is best evaluated in one go.
    costly_inputs: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        """A subclass that changes the formula does not inherit what was only true of the old one."""
        own = vars(cls)
        changed = {"evaluate", "embed", "correlation"} & own.keys()
        stale = ["separable", "draw_spectrum"] if changed else []
        for name in [*stale, "evaluate_diagonal"] if "evaluate" in changed else stale:
            if name not in own:
                setattr(cls, name, getattr(Kernel, name))

    @abstractmethod
    def evaluate(self, x1: Traced, x2: Traced) -> Traced:
        """The (n, m) matrix for (n, d) and (m, d) arrays, unchecked."""

    def evaluate_diagonal(self, x: Traced) -> Traced:
        """k(xᵢ, xᵢ) for an (n, d) array, unchecked. A subclass may know a quicker way."""
        blocks = (x[first : first + 32] for first in range(0, len(x), 32))
        return anp.concatenate([anp.diag(self.evaluate(block, block)) for block in blocks])

    @property
    def stationary(self) -> bool:
        """Whether k depends on x − x′ alone."""
        return False

    @property
    def separable(self) -> bool:
        """Whether k is stationary, and a product of one factor for each axis."""
        return False

    @property
    def children(self) -> tuple["Kernel", ...]:
        """The kernels that this one is made from."""
        return ()

    def draw_spectrum(self, count: int, columns: int, rng: np.random.Generator) -> tuple[Traced, Traced]:
        """Angular frequencies ω (count, columns) and their shares s of the variance: k(r) ≈ Σ s cos ωᵀr.

        For one seed they are smooth in the parameters.
        """
        raise ValueError(
            f"{type(self).__name__} has no spectrum to draw frequencies from. Use gp.VFE(200), which takes any kernel."
        )

    def __call__(self, x: ArrayLike, x2: ArrayLike | None = None) -> Array:
        """The matrix k(xᵢ, x2ⱼ); x2 defaults to x."""
        left = self.check_inputs(x)
        right = left if x2 is None else as_inputs(x2, "x2", left.shape[1], column_names(x))
        if len(left) * len(right) > DENSE_LIMIT**2:
            name, rows = ("x", len(left)) if len(left) >= len(right) else ("x2", len(right))
            require_dense(rows, name, DENSE_LIMIT, "Evaluate the kernel in blocks, or use k.diag(x).")
        return require_finite(self.evaluate_in_tiles(left, right), "The kernel")

    def diag(self, x: ArrayLike) -> Array:
        """k(xᵢ, xᵢ), without forming the matrix."""
        return require_finite(self.evaluate_diagonal(self.check_inputs(x)), "The kernel")

    def evaluate_in_tiles(self, x1: Array, x2: Array) -> Array:
        """`evaluate` a few rows at a time, so that its temporary arrays stay small and in the cache."""
        K = np.empty((len(x1), len(x2)))
        rows = max(64, 2**14 // len(x2))
        for first in range(0, len(x1), rows):
            K[first : first + rows] = self.evaluate(x1[first : first + rows], x2)
        return K

    def check_inputs(self, x: ArrayLike) -> Array:
        """x as an (n, d) array that suits this kernel's parameters."""
        inputs = as_inputs(x)
        values = self.parameters
        for name, parameter in self.declarations().items():
            if parameter.per_axis and np.size(values[name]) not in (1, inputs.shape[1]):
                raise ValueError(
                    f"{name} has {np.size(values[name])} values but x has {inputs.shape[1]} column(s). "
                    "Give one value, or one for each column."
                )
        return inputs

    def suited_to(self, x: Array) -> Self:
        """The kernel from which a fit to these inputs starts."""
        return self

    def declarations(self, fixed: Collection[str] = ()) -> dict[str, Parameter]:
        """Each parameter's word, symbol and range, but for the `fixed` ones."""
        declared = {field.name: field.metadata.get("parameter") for field in fields(self)}
        return {name: parameter for name, parameter in declared.items() if parameter and name not in fixed}

    @property
    def parameters(self) -> dict[str, Value]:
        """The parameters' values, by name."""
        return {name: getattr(self, name) for name in self.declarations()}

    def replace(self, **changes: Any) -> Self:
        """A copy with other values."""
        known = [field.name for field in fields(self)]
        if unknown := changes.keys() - known:
            raise ValueError(f"{type(self).__name__} has no {min(unknown)!r}. It has {', '.join(known)}.")
        return dataclasses.replace(self, **changes)

    def bind(self, values: Mapping[str, Traced]) -> Self:
        """Like `replace` but unchecked, so that autograd can trace the values."""
        bound = copy.copy(self)
        vars(bound).update(values)
        return bound

    def __post_init__(self) -> None:
        for name, parameter in self.declarations().items():
            object.__setattr__(self, name, parameter.check(name, getattr(self, name)))

    def __add__(self, other: "Kernel") -> "Sum":
        return Sum((self, other)) if isinstance(other, Kernel) else NotImplemented

    def __mul__(self, other: "Kernel") -> "Product":
        return Product((self, other)) if isinstance(other, Kernel) else NotImplemented

    def _plain_fields(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in values.items()}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._plain_fields() == other._plain_fields()

    def __hash__(self) -> int:
        return hash((type(self), *map(hash_numbers, self.parameters.values())))

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._plain_fields().items())
        return f"{type(self).__name__}({arguments})"


def require_simple(kernel: Kernel) -> None:
    level, depth, count = kernel.children, 0, 0
    while level:
        depth, count = depth + 1, count + len(level)
        if depth > DEEPEST or count > MOST_PARTS:
            raise ValueError(
                f"The kernel is past the limit of {MOST_PARTS:,} parts, nested {DEEPEST} deep. Use a simpler one."
            )
        level = tuple(child for part in level for child in part.children)


def matching_names(name: str, known: Collection[str]) -> list[str]:
    """The parameters that `name` stands for: "period" matches "0.period" and "2.1.period"."""
    return [name] if name in known else [full for full in known if full.endswith(f".{name}")]


@dataclass(frozen=True, eq=False, repr=False)
class Combination(Kernel):
    """Kernels joined by one operation. The lengthscale of `parts[1]` is called "1.lengthscale"."""

    parts: tuple[Kernel, ...]
    combine: ClassVar[Callable[[Traced, Traced], Traced]]

    def __post_init__(self) -> None:
        if not self.parts or not all(isinstance(part, Kernel) for part in self.parts):
            raise ValueError(f"parts must be one or more kernels, not {self.parts!r}.")
        nested = (part.parts if isinstance(part, type(self)) else (part,) for part in self.parts)
        object.__setattr__(self, "parts", tuple(chain.from_iterable(nested)))
        require_simple(self)

    @property
    def children(self) -> tuple[Kernel, ...]:
        return self.parts

    def evaluate(self, x1: Traced, x2: Traced) -> Traced:
        return reduce(type(self).combine, (part.evaluate(x1, x2) for part in self.parts))

    def evaluate_diagonal(self, x: Traced) -> Traced:
        return reduce(type(self).combine, (part.evaluate_diagonal(x) for part in self.parts))

    def check_inputs(self, x: ArrayLike) -> Array:
        inputs = super().check_inputs(x)
        for part in self.parts:
            part.check_inputs(inputs[:1])
        return inputs

    def suited_to(self, x: Array) -> Self:
        return type(self)(tuple(part.suited_to(x) for part in self.parts))

    @property
    def stationary(self) -> bool:
        return all(part.stationary for part in self.parts)

    def declarations(self, fixed: Collection[str] = ()) -> dict[str, Parameter]:
        return {
            f"{number}.{name}": parameter
            for number, part in enumerate(self.parts)
            for name, parameter in part.declarations(_of_part(number, dict.fromkeys(fixed))).items()
        }

    @property
    def parameters(self) -> dict[str, Value]:
        return {
            f"{number}.{name}": value
            for number, part in enumerate(self.parts)
            for name, value in part.parameters.items()
        }

    def replace(self, **changes: Any) -> Self:
        """A copy with other values. A name that only one part has needs no number."""
        known, resolved = self.parameters, {}
        for name, value in changes.items():
            matches = matching_names(name, known)
            if len(matches) != 1:
                problem = "is ambiguous" if matches else "is not a parameter of this kernel"
                raise ValueError(f"{name!r} {problem}. Use one of {', '.join(matches or known)}.")
            resolved[matches[0]] = value
        return type(self)(tuple(part.replace(**_of_part(i, resolved)) for i, part in enumerate(self.parts)))

    def bind(self, values: Mapping[str, Traced]) -> Self:
        return super().bind({"parts": tuple(p.bind(_of_part(i, values)) for i, p in enumerate(self.parts))})

    def _spectra(self, count: int, columns: int, rng: np.random.Generator) -> Iterator[tuple[Traced, ...]]:
        streams = zip(self.parts, rng.spawn(len(self.parts)), strict=True)
        return zip(*(part.draw_spectrum(count, columns, stream) for part, stream in streams), strict=True)


def summands(kernel: Kernel) -> tuple[Kernel, ...]:
    return kernel.parts if isinstance(kernel, Sum) else (kernel,)


def _of_part(number: int, values: Mapping[str, Any]) -> dict[str, Any]:
    prefix = f"{number}."
    return {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}


class Sum(Combination):
    """k₁ + k₂: the covariance of a sum of independent functions."""

    combine = operator.add

    def draw_spectrum(self, count: int, columns: int, rng: np.random.Generator) -> tuple[Traced, Traced]:
        """`count` frequencies for each summand in turn."""
        frequencies, shares = self._spectra(count, columns, rng)
        return anp.concatenate(frequencies), anp.concatenate(shares)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))


class Product(Combination):
    """k₁ k₂: two inputs are alike only if both kernels find them alike."""

    combine = operator.mul

    @property
    def separable(self) -> bool:
        return all(part.separable for part in self.parts)

    def draw_spectrum(self, count: int, columns: int, rng: np.random.Generator) -> tuple[Traced, Traced]:
        """Multiplying kernels convolves their spectra, which adds their frequencies."""
        frequency, share = 0.0, 1.0
        for frequencies, shares in zip(*self._spectra(count, columns, rng), strict=True):
            rows = rng.permutation(len(shares))[:count]  # a sum among the factors has drawn more, part by part
            frequency, share = frequency + frequencies[rows], share * shares[rows] / anp.mean(shares)
        return frequency, share / anp.sum(share) * self.evaluate_diagonal(np.zeros((1, columns)))

    def declarations(self, fixed: Collection[str] = ()) -> dict[str, Parameter]:
        # Only one factor can carry the units of y: the first whose size is free.
        declared = super().declarations(fixed)
        factors = [name.partition(".")[0] for name, parameter in declared.items() if parameter.y_power]
        return {
            name: p if not p.y_power or name.startswith(f"{factors[0]}.") else dataclasses.replace(p, y_power=0)
            for name, p in declared.items()
        }

    def __repr__(self) -> str:
        return " * ".join(f"({part!r})" if isinstance(part, Sum) else repr(part) for part in self.parts)
