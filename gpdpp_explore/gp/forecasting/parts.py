"""The forecaster's kernel, and the fit of its parameters under their priors.

Times run from 0 to 1 here, and z is in units of its own spread about a straight line. Every part but the line depends
on the lag alone, so it is worked out once for each distinct lag. With its gradient written out, a fit takes
milliseconds, which is what lets the recipe try many.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from ..._core.checks import Array
from ...kernels import Kernel, Linear, LocalPeriodic, Matern, Periodic
from ..model import GaussianProcess
from .periods import detrended

# The median and the spread of each log-normal prior. docs/accuracy.md says how they were chosen.
BASE_PRIORS = {
    "line": (1.5, 0.6),  # the variance of the slope, over that of z
    "bend": (0.5, 2.0),
    "bend length": (0.3, 0.7),
    "drift": (1.5, 2.0),
    "drift length": (0.4, 1.2),
    "noise": (0.1, 0.6),
}
CYCLE_PRIORS = {
    "lasting": (0.2, 2.0),
    "changing": (0.05, 2.0),
    "length": (0.8, 1.2),
    "decay": (2.0, 1.5),  # in periods
}
LINE, BEND, BEND_LENGTH, DRIFT, DRIFT_LENGTH, NOISE = range(len(BASE_PRIORS))
PER_CYCLE = len(CYCLE_PRIORS) + 1
LASTING, CHANGING, LENGTH, DECAY, PERIOD = range(PER_CYCLE)
LEVEL = 10.0  # the variance of the level, which is left uncertain rather than fitted
FURTHEST = 16.0  # from a prior's median, in its logarithm


@dataclass(frozen=True)
class Cycle:
    """`charge` is what it must add to the log marginal likelihood. An exact period is not fitted."""

    period: float
    charge: float
    is_exact: bool
    is_from_calendar: bool = False


@dataclass(frozen=True, eq=False)
class Fit:
    """`values` are in the order of the priors. `score` is the log marginal likelihood, less what the cycles cost."""

    values: Array
    cycles: tuple[Cycle, ...] = ()
    score: float = -np.inf

    @property
    def by_cycle(self) -> Array:
        return self.values[len(BASE_PRIORS) :].reshape(-1, PER_CYCLE)

    @property
    def periods(self) -> Array:
        return self.by_cycle[:, PERIOD]

    @property
    def is_cyclic(self) -> bool:
        """Whether the last cycle is more like itself after a period than after half of one. If not, it is a drift."""
        lasting, changing, length, decay, _ = self.by_cycle[-1]
        whole, half = (lasting + changing * np.exp(-((turns / decay) ** 2) / 2) for turns in (1, 0.5))
        return bool(whole - half * np.exp(-2 / length**2) > max(1e-4, 0.02 * (lasting + changing)))

    def stretched(self, times: float) -> Array:
        """Its values, with the last period changed, but not the width of that cycle's peaks or how long they last."""
        copy = Fit(self.values.copy())
        copy.by_cycle[-1, [LENGTH, DECAY, PERIOD]] *= [1 / times, 1 / times, times]
        return copy.values

    def priors(self) -> tuple[Array, Array]:
        """A free period may slip by about a quarter of a cycle over the whole series."""
        rows = [*BASE_PRIORS.values()]
        for cycle in self.cycles:
            rows += [*CYCLE_PRIORS.values(), (cycle.period, 0.0 if cycle.is_exact else cycle.period / 4)]
        medians, spreads = np.transpose(rows)
        return medians, spreads


def prior_fit() -> Fit:
    return Fit(np.array([median for median, _ in BASE_PRIORS.values()]))


class Sample:
    """The points that parameters are learned from."""

    def __init__(self, x: Array, z: Array) -> None:
        self.span, self.origin, self.level = float(np.ptp(x)), float(x.mean()), float(z.mean())
        size = float(z.std()) or abs(self.level) * 1e-6 or 1e-6
        self.unit = max(float(detrended(x, z).std()), 1e-3 * size)
        t, self._z = (x - self.origin) / self.span, (z - self.level) / self.unit
        self._lags, places = np.unique(np.abs(t[:, None] - t).round(11).ravel(), return_inverse=True)
        self._places, self._products = places.reshape(len(t), -1), np.outer(t, t)

    def fitted(self, start: Fit, report: Callable[[], object]) -> Fit:
        from scipy.optimize import Bounds, minimize

        medians, spreads = start.priors()
        medians[LINE] *= max(self._z.var(), 1)

        def loss(u: Array) -> tuple[float, Array]:
            report()
            height, slopes = self._evidence(medians * np.exp(spreads * u))
            return float(u @ u) / 2 - height, u - spreads * slopes

        u = np.divide(np.log(start.values / medians), spreads, out=np.zeros(len(medians)), where=spreads > 0)
        reach = FURTHEST / spreads.clip(0.5)
        box, options = Bounds(-reach, reach), {"ftol": 1e-5, "gtol": 1e-2, "maxiter": 60}
        best = minimize(loss, u.clip(-reach, reach), jac=True, method="L-BFGS-B", bounds=box, options=options)
        # The other parts' priors are left out, or a cycle could win by standing in for a large noise.
        base, charges = best.x[: len(BASE_PRIORS)], sum(cycle.charge for cycle in start.cycles)
        score = base @ base / 2 - best.fun - len(self._z) * np.log(self.unit) - charges
        return Fit(medians * np.exp(spreads * best.x), start.cycles, score)

    def with_cycle(self, fit: Fit, cycle: Cycle, step: float) -> Fit:
        """A start for fitting one more cycle, with a rough score: the best of a few guesses at its size and shape."""
        half_way = self._profiles(fit.values[: len(BASE_PRIORS)], np.array([0, cycle.period / 2]))[0]
        unexplained, narrowest = fit.values[NOISE] + half_way[0] - half_way[1], 5 * step / cycle.period
        guesses = []
        for share in (0.7, 0.2, 0.02):
            for length in np.geomspace(1.2, min(narrowest, 0.6), 2 if narrowest > 0.15 else 3):
                size = (1 - share) * unexplained / 2
                values = np.append(fit.values, [size, size, length, CYCLE_PRIORS["decay"][0], cycle.period])
                values[[BEND, DRIFT, NOISE]] *= [share**0.5, share, share]
                guesses.append(Fit(values, (*fit.cycles, cycle), self.rough_score(values) - cycle.charge))
        return max(guesses, key=lambda guess: guess.score)

    def rough_score(self, values: Array) -> float:
        """The log marginal likelihood, once all the variances are rescaled by the best common factor."""
        if (factor := self._factor(values, self._profiles(values, self._lags)[0])) is None:
            return -np.inf
        misfit = max(float(self._z @ self._solved(factor)), 1e-12)
        return -len(self._z) * np.log(misfit) / 2 - np.log(factor.diagonal()).sum()

    def model(self, fit: Fit) -> GaussianProcess:
        """In the units of x and z. Each cycle has a part that lasts, and then one that changes."""
        v, variance, span = fit.values.tolist(), self.unit**2, self.span
        parts: list[Kernel] = [
            Linear(variance * v[LINE] / span**2, bias=variance * LEVEL, origin=self.origin),
            Matern(span * v[BEND_LENGTH], variance * v[BEND], nu=1.5),
            Matern(span * v[DRIFT_LENGTH], variance * v[DRIFT], nu=0.5),
        ]
        for lasting, changing, length, decay, period in fit.by_cycle.tolist():
            parts.append(Periodic(length, span * period, variance * lasting))
            parts.append(LocalPeriodic(length, span * period, span * period * decay, variance * changing))
        return GaussianProcess(sum(parts[1:], parts[0]), self.unit * self._noise(fit.values) ** 0.5, mean=self.level)

    def _noise(self, values: Array) -> float:
        """A floor keeps K_y invertible for a series that has no noise at all."""
        return float(values[NOISE] + 1e-10 * (LEVEL + values[[LINE, BEND, DRIFT]].sum()))

    def _profiles(self, values: Array, r: Array) -> tuple[Array, list[Array]]:
        """The kernel at the lags r, and its derivatives by the logarithms of all parameters but the line's."""
        a, b = np.sqrt(3) * r / values[BEND_LENGTH], r / values[DRIFT_LENGTH]
        smooth, drift = values[BEND] * np.exp(-a), values[DRIFT] * np.exp(-b)
        slopes = [(1 + a) * smooth, a**2 * smooth, drift, b * drift]
        total = slopes[0] + drift
        for lasting, changing, length, decay, period in Fit(values).by_cycle:
            angle, age = np.pi * r / period, (r / (decay * period)) ** 2
            apart = 2 * (np.sin(angle) / length) ** 2
            fixed, fading = lasting * np.exp(-apart), changing * np.exp(-apart - age / 2)
            both, by_decay = fixed + fading, age * fading
            slopes += [fixed, fading, 2 * apart * both, by_decay]
            slopes.append(by_decay + 2 * angle * np.sin(2 * angle) / length**2 * both)
            total = total + both
        return total, slopes

    def _factor(self, values: Array, by_lag: Array) -> Array | None:
        K = (by_lag + LEVEL)[self._places] + values[LINE] * self._products
        K.flat[:: len(K) + 1] += self._noise(values)
        factor, has_failed = lapack.dpotrf(K.T, lower=True, overwrite_a=True)
        return None if has_failed else factor

    def _solved(self, factor: Array) -> Array:
        return lapack.dpotrs(factor, self._z[:, None], lower=True)[0][:, 0]

    def _evidence(self, values: Array) -> tuple[float, Array]:
        """The log marginal likelihood less its constant, and its gradient ½ Σ (ααᵀ − K⁻¹) ∘ dK."""
        by_lag, slopes = self._profiles(values, self._lags)
        if (factor := self._factor(values, by_lag)) is None:
            return -1e12, np.zeros(len(values))
        alpha = self._solved(factor)
        height = -self._z @ alpha / 2 - np.log(factor.diagonal()).sum()
        # Every dK is symmetric, so one triangle of K⁻¹, doubled off the diagonal, can stand for the whole.
        triangle = lapack.dlauum(lapack.dtrtri(factor, lower=True)[0], lower=True, overwrite_c=True)[0].T
        W = np.outer(alpha, alpha) - 2 * triangle
        W.flat[:: len(W) + 1] += triangle.diagonal()
        sums = np.array(slopes) @ np.bincount(self._places.ravel(), W.ravel())
        by_line, by_noise = values[LINE] * np.vdot(W, self._products), values[NOISE] * W.trace()
        return height, np.array([by_line, *sums[:4], by_noise, *sums[4:]]) / 2
