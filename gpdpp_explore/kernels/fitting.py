"""What `fit` does the same way for every kind of model."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from .._core.caveats import warn
from .._core.checks import Array, Seed, as_count, as_generator
from .._core.optimiser import NETWORK_ITERATIONS, Objective, maximise
from .._core.parameters import Kind, Parameter, Value
from .._core.progress import progress_bar
from .._core.scales import Scales
from .._core.search_space import Bounds, SearchSpace
from .base import Kernel, matching_names

Model = TypeVar("Model")


@dataclass(frozen=True)
class Step(Generic[Model]):
    """What `fit` shows its callback. `start` is 0 for the ascent from the given values, then 1, 2, …

    For a DPP, `log_marginal_likelihood` is the log-likelihood of the observed subsets.
    """

    model: Model
    log_marginal_likelihood: float
    start: int
    iteration: int


def require_kernel(kernel: object) -> None:
    if not isinstance(kernel, Kernel):
        raise ValueError(f"kernel must be a kernel, such as kernels.RBF(), not {kernel!r}.")


def full_names(name: str, known: Collection[str], argument: str) -> list[str]:
    if not (matches := matching_names(name, known)):
        raise ValueError(f"{argument} names {name!r}, which is not a parameter. Use {', '.join(known)}.")
    return matches


def held_names(fixed: Iterable[str], known: Collection[str]) -> set[str]:
    """The full names of the parameters that `fixed` stands for."""
    return {
        full for name in ([fixed] if isinstance(fixed, str) else fixed) for full in full_names(name, known, "fixed")
    }


def checked_bounds(bounds: Bounds | None, free: Mapping[str, Parameter], known: Collection[str]) -> Bounds:
    """By their full names, for the parameters that are free."""
    if not isinstance(bounds, Mapping | None):
        raise ValueError(f'bounds must be a dict, such as {{"lengthscale": (0.5, 2)}}, not {bounds!r}.')
    checked = {}
    for name, limits in (bounds or {}).items():
        ends = np.asarray(limits)
        if ends.shape != (2,) or ends.dtype.kind not in "iuf" or not ends[0] <= ends[1]:
            raise ValueError(f"bounds for {name!r} must be two numbers, the lower one first, not {limits!r}.")
        for full in free.keys() & full_names(name, known, "bounds"):
            if free[full].positive and (ends[0] < 0 or ends[1] == 0):
                raise ValueError(f"bounds for {name!r} are {limits!r}, but it has to be positive.")
            checked[full] = float(ends[0]), float(ends[1])
    return checked


def starting_kernel(kernel: Kernel, held: Collection[str], x: Array) -> Kernel:
    """A network takes its units from the data, unless its weights are to be left alone."""
    return kernel if any(name.endswith("weights") for name in held) else kernel.suited_to(x)


def learn(
    log_likelihood: Objective,
    build: Callable[[dict[str, Value]], Model],
    free: Mapping[str, Parameter],
    given: Mapping[str, Value],
    scales: Scales,
    restarts: int,
    callback: Callable[[Step[Model]], object] | None,
    rng: Seed,
    offset: float = 0.0,
    bounds: Bounds | None = None,
) -> Model:
    """The model that `build` makes from the best values of the `free` parameters.

    The search sees the likelihood plus `offset`, which frees its tolerances from the units of y.
    """
    restarts, generator = as_count(restarts, "restarts"), as_generator(rng)
    if callback is not None and not callable(callback):
        raise ValueError(f"callback must be a function of one Step, not {callback!r}.")
    bounds = checked_bounds(bounds, free, given)
    if not free:
        return build({})

    def extra(values: dict[str, Value]) -> Value:
        return offset - sum(p.penalty(values[name]) for name, p in free.items() if p.decay)

    def objective(values: dict[str, Value]) -> Value:
        return extra(values) + log_likelihood(values)

    def observer(values: dict[str, Value], value: float, start: int, iteration: int) -> object:
        advance(1)
        return callback and callback(Step(build(values), float(value - extra(values)), start, iteration))

    space = SearchSpace(free, given, scales, bounds)
    is_network = any(p.kind is Kind.WEIGHTS for p in free.values())
    with progress_bar("Training", NETWORK_ITERATIONS * (1 + restarts), is_network and not callback) as advance:
        optimum = maximise(
            objective, space, restarts, generator, observer if callback or is_network else None, is_network
        )
    for caveat in optimum.caveats:
        warn(caveat, depth=2)
    return build(optimum.values)
