"""Learn a DPP's kernel from chosen subsets, by maximising Σ log det L_Y − log det(L + I)."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .._core.checks import Seed
from .._core.differentiable import Traced
from .._core.search_space import Bounds
from ..kernels import Kernel
from ..kernels.fitting import Step, held_names, learn, require_kernel, starting_kernel
from .likelihood import log_minors, log_normalisers
from .observations import gathered, require_possible, scales_of


def fit_kernel(
    kernel: Kernel,
    observations: Iterable[tuple[Any, Iterable[int]]],
    restarts: int = 3,
    fixed: Iterable[str] = (),
    callback: Callable[[Step[Kernel]], object] | None = None,
    rng: Seed = 0,
    bounds: Bounds | None = None,
) -> Kernel:
    """The kernel under which the observations are likeliest. Each is (the items' features, the chosen subset).

    The other arguments are those of `GaussianProcess.fit`.
    """
    require_kernel(kernel)
    grounds = gathered(observations, [kernel], with_queries=False)
    held, scales = held_names(fixed, kernel.parameters), scales_of(grounds)
    kernel = starting_kernel(kernel, held, scales.x)

    def log_likelihood(values: dict[str, Traced]) -> Traced:
        bound, total = kernel.bind(values), 0.0
        for ground in grounds:
            L = bound.evaluate(ground.items, ground.items)
            total += log_minors(L, ground.batches) - len(ground.subsets) * log_normalisers(L, np.ones((1, len(L))))
        return total

    def build(values: dict[str, Traced]) -> Kernel:
        return kernel.replace(**values)

    free = kernel.declarations(held)
    fitted = learn(log_likelihood, build, free, kernel.parameters, scales, restarts, callback, rng, bounds=bounds)
    require_possible(fitted, grounds)
    return fitted
