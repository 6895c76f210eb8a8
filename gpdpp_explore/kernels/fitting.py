"""What `fit` does the same way for every kind of model."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from .._core.caveats import warn
from .._core.checks import Array, Seed, as_count, as_generator
from .._core.optimiser import NETWORK_ITERATIONS, Objective, maximise
from .._core.parameters import Kind, Parameter, Value
from .._core.progress import progress_bar
from .._core.scales import Scales
from .._core.search_space import SearchSpace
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


def held_names(fixed: Iterable[str], known: Collection[str]) -> set[str]:
    """The full names of the parameters that `fixed` stands for."""
    held = set()
    for name in [fixed] if isinstance(fixed, str) else fixed:
        if not (matches := matching_names(name, known)):
            raise ValueError(f"fixed names {name!r}, which is not a parameter. Use {', '.join(known)}.")
        held.update(matches)
    return held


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
) -> Model:
    """The model that `build` makes from the best values of the `free` parameters.

    The search sees the likelihood plus `offset`, which frees its tolerances from the units of y.
    """
    restarts, generator = as_count(restarts, "restarts"), as_generator(rng)
    if callback is not None and not callable(callback):
        raise ValueError(f"callback must be a function of one Step, not {callback!r}.")
    if not free:
        return build({})

    def extra(values: dict[str, Value]) -> Value:
        return offset - sum(p.penalty(values[name]) for name, p in free.items() if p.decay)

    def objective(values: dict[str, Value]) -> Value:
        return extra(values) + log_likelihood(values)

    def observer(values: dict[str, Value], value: float, start: int, iteration: int) -> object:
        advance(1)
        return callback and callback(Step(build(values), float(value - extra(values)), start, iteration))

    space, is_network = SearchSpace(free, given, scales), any(p.kind is Kind.WEIGHTS for p in free.values())
    with progress_bar("Training", NETWORK_ITERATIONS * (1 + restarts), is_network and not callback) as advance:
        optimum = maximise(
            objective, space, restarts, generator, observer if callback or is_network else None, is_network
        )
    for caveat in optimum.caveats:
        warn(caveat, depth=2)
    return build(optimum.values)
