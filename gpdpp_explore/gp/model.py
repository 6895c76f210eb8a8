"""The regression model: y = f(x) + noise, with f ~ GP(mean, kernel)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .._core.caveats import warn
from .._core.checks import Array, Names, Seed, as_targets, column_names, in_column_order, require_finite
from .._core.differentiable import Traced
from .._core.parameters import Kind, Parameter, Value
from .._core.scales import Scales
from .._core.search_space import Bounds
from ..kernels import Kernel
from ..kernels.fitting import Step, held_names, learn, require_kernel, starting_kernel
from .means import Mean, mean_at
from .posterior import Posterior
from .solvers.base import Solver
from .solvers.exact import Exact
from .solvers.no_data import NoData

NOISE = Parameter("Noise", "σ_y", 0.005, 2.0, y_power=1, may_be_zero=True)
LEVEL = Parameter("Mean", "m", -2.0, 2.0, Kind.LOCATION, y_power=1)


@dataclass(frozen=True)
class GaussianProcess:
    """`noise` is a standard deviation. `mean` is a number, a function of x, or None: zero until `fit`
    learns a constant.
    """

    kernel: Kernel
    noise: float = 0.1
    mean: Mean = None
    solver: Solver = field(default_factory=Exact)
    _names: Names = field(default=None, repr=False, compare=False, kw_only=True)  # of the columns that `fit` saw

    def __post_init__(self) -> None:
        require_kernel(self.kernel)
        if not isinstance(self.solver, Solver):
            raise ValueError(f"solver must be a solver, such as gp.Exact(), not {self.solver!r}.")
        object.__setattr__(self, "noise", NOISE.check("noise", self.noise))
        if self.mean is not None and not callable(self.mean):
            object.__setattr__(self, "mean", LEVEL.check("mean", self.mean))

    def sample(self, x: ArrayLike, size: int = 1, rng: Seed = None) -> Array:
        """`size` draws of f from the prior, one in each row."""
        return self.prior().sample(self._inputs(x), size, rng)

    def prior(self) -> Posterior:
        """The posterior of no data, which answers the same questions as any other."""
        return Posterior(self.kernel, self.noise, self.mean, NoData(self.solver, self.kernel), None, self._names)

    def condition(self, x: ArrayLike, y: ArrayLike) -> Posterior:
        """The posterior given the data, with the parameters as they stand."""
        inputs, residuals = self._residuals(x, y)
        names = self._names or column_names(x)
        solution = self.solver.for_columns(names).solve(self.kernel, self.noise, inputs, residuals)
        if solution.jitter > max(self.noise**2, 1e-4 * np.mean(residuals**2)) and residuals.any():
            warn(
                f"The covariance matrix needed a jitter of {solution.jitter:.1e}, which is more than the noise and "
                "blurs the fit. Lower the kernel's variance, or give a Linear kernel an origin near x."
            )
        return Posterior(self.kernel, self.noise, self.mean, solution, inputs.shape[1], names)

    def log_marginal_likelihood(self, x: ArrayLike, y: ArrayLike) -> float:
        """log p(y) = −½ yᵀK_y⁻¹y − ½ log|K_y| − (n/2) log 2π, where y stands for y − m(x)."""
        posterior = self.condition(x, y)
        value = float(require_finite(np.array(posterior.log_marginal_likelihood), "The log marginal likelihood"))
        if posterior.jitter:
            warn(
                f"The covariance matrix is singular, so this value rests on a jitter of {posterior.jitter:.1e}. "
                "Raise the noise."
            )
        return value

    def fit(
        self,
        x: ArrayLike,
        y: ArrayLike,
        restarts: int = 3,
        fixed: Iterable[str] = (),
        callback: "Callable[[Step[GaussianProcess]], object] | None" = None,
        rng: Seed = 0,
        bounds: Bounds | None = None,
    ) -> "GaussianProcess":
        """The model whose parameters maximise the marginal likelihood.

        One ascent starts from the given values, and `restarts` more from the scales and periods of the
        data. `fixed` names parameters to leave alone: "noise", "mean", "period" in every part of the
        kernel, or "1.period" in one. `callback` sees each `Step`; if it returns true, the search ends
        with the best model so far. `bounds` gives some parameters, named as in `fixed`, a (low, high) to stay within.
        """
        inputs, residuals = self._residuals(x, y)
        solver = self.solver.for_columns(self._names or column_names(x))
        learnable = solver.learnable(inputs)
        held = held_names(fixed, [*self.kernel.parameters, "noise", "mean", *learnable])
        start = starting_kernel(self.kernel, held, inputs)
        if self.mean is not None:
            held.add("mean")
        own = {"noise": NOISE, "mean": LEVEL} | {name: parameter for name, (parameter, _) in learnable.items()}
        own = {name: parameter for name, parameter in own.items() if name not in held}
        log_likelihood = solver.objective(inputs, residuals)
        scales = Scales(inputs, residuals, y_level=float(residuals.mean()) if "mean" in own else 0.0)
        given = {**self.kernel.parameters, "noise": self.noise, "mean": scales.y_level}
        given |= {name: value for name, (_, value) in learnable.items()}

        def objective(values: dict[str, Traced]) -> Traced:
            noise, level = values.pop("noise", self.noise), values.pop("mean", 0.0)
            of_solver = {name: values.pop(name) for name in learnable if name in values}
            return log_likelihood(start.bind(values), noise, level, **of_solver)

        def build(values: dict[str, Value]) -> "GaussianProcess":
            changes = {name: values[name] for name in ("noise", "mean") if name in values}
            learned = solver.learned(**{name: values[name] for name in learnable if name in values})
            kernel = start.replace(**{name: value for name, value in values.items() if name not in own})
            return replace(self, kernel=kernel, solver=learned, _names=self._names or column_names(x), **changes)

        free, offset = self.kernel.declarations(held) | own, len(inputs) * float(np.log(scales.y_size))
        fitted = learn(objective, build, free, given, scales, restarts, callback, rng, offset, bounds)
        for caveat in self.solver.review(fitted.kernel, fitted.noise, inputs):
            warn(caveat)
        return fitted

    def _inputs(self, x: ArrayLike) -> Array:
        return self.kernel.check_inputs(in_column_order(x, self._names, "x"))

    def _residuals(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        inputs = self._inputs(x)
        return inputs, as_targets(y, len(inputs)) - mean_at(self.mean, inputs)
