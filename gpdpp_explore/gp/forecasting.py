"""One automatic recipe for forecasting a series.

    z = trend + drift + cycles + noise,  where z is y or its logarithm

The trend is a line with a smooth bend, without which slow changes would pass for long cycles. The scale and the
cycles are chosen by marginal likelihood, less a charge for each cycle's parameters. The band is then widened if the
model's own forecasts, made from earlier in the series, fell outside it too often. A long series is first averaged
over bins.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core import plots
from .._core.caveats import warn, without_caveats
from .._core.checks import Array, Indices, as_inputs, as_targets, require_moderate
from ..kernels import Kernel, Linear, LocalPeriodic, Matern, Sum
from .binning import EXACT_POINTS, bin_width, binned
from .model import GaussianProcess
from .periods import candidate_periods, clear_periods, detrended
from .posterior import Z_95, Posterior
from .transforms import LogScale, PlainScale

FEWEST_POINTS = 3
# Parameters are learned from at most this many points. The forecast itself uses up to EXACT_POINTS.
LEARNING_POINTS = 400
MOST_CYCLES = 2
REHEARSALS = 8


@dataclass(frozen=True, eq=False)
class Forecast:
    """y = trend + drift + cycles + noise: what `forecast` returns, in the units of y.

    Args:
        mean: The forecast. If `log` is set, it is the median of a skewed one.
        lower, upper: The 95% band for new observations.
        components: The shares of "trend", "drift", "cycle 1", … in `mean`. They add up to it, or if `log` is set, the
            others are factors on the trend.
        periods: Of the cycles, in the units of x.
        log: Whether log y was modelled.
        notes: What was found and assumed, in sentences.
    """

    mean: Array
    lower: Array
    upper: Array
    components: Mapping[str, Array]
    periods: tuple[float, ...]
    log: bool
    notes: tuple[str, ...]
    _shown: tuple[Array, Array, Array] | None = field(default=None, repr=False)  # x, y and x_new

    def plot(self) -> Any:
        """A Plotly figure of the series, and of the forecast with its band."""
        if self._shown is None:
            raise ValueError("This forecast does not know its series. Use gp.forecast(x, y, x_new).")
        x, y, x_new = self._shown
        order = np.argsort(x_new)
        band = "95% band for y", self.lower[order], self.upper[order]
        return plots.series(x, y, x_new[order], plots.Curves({"Forecast": self.mean[order]}, band))


@dataclass(frozen=True, eq=False)
class Recipe:
    """What was learned from a series."""

    model: GaussianProcess  # of scale.forward(y)
    scale: LogScale | PlainScale
    score: float = 0.0
    widening: float = 1.0
    width: float = 0.0  # of the bins, if the model is of their averages
    bins: int = 0
    scatter: float = 0.0  # the variance within a bin

    @property
    def summands(self) -> tuple[Kernel, ...]:
        assert isinstance(self.model.kernel, Sum)
        return self.model.kernel.parts

    @property
    def periods(self) -> tuple[float, ...]:
        return tuple(part.period for part in self.summands if isinstance(part, LocalPeriodic))

    def band(self, posterior: Posterior, x_new: Array) -> tuple[Array, Array]:
        """For new observations, in the units of y."""
        mean = posterior.mean(x_new)
        half_width = Z_95 * np.sqrt(self.widening**2 * posterior.variance(x_new, noisy=True) + self.scatter)
        return self.scale.back(mean - half_width), self.scale.back(mean + half_width)

    def predict(self, x: Array, y: Array, x_new: Array) -> Forecast:
        centres, means, _ = binned(x, y, self.width)
        kept = _thinned(len(centres), EXACT_POINTS)
        with without_caveats():
            posterior = self.model.condition(centres[kept], self.scale.forward(means[kept]))
        mean, back = posterior.mean(x_new), self.scale.back
        others = [part.mean(x_new) for part in posterior.parts[2:]]
        names = ["drift", *(f"cycle {number + 1}" for number in range(len(self.periods)))]
        components = {"trend": back(mean - sum(others))} | dict(zip(names, map(self.scale.effect, others), strict=True))
        is_log = isinstance(self.scale, LogScale)
        band, notes = self.band(posterior, x_new), self.notes(len(x))
        return Forecast(back(mean), *band, components, self.periods, is_log, notes, (x, y, x_new))

    def notes(self, points: int, spell: Callable[[float], str] = "{:.4g}".format) -> tuple[str, ...]:
        notes = [f"Found a cycle with a period of {spell(period)}." for period in self.periods] or ["Found no cycle."]
        if isinstance(self.scale, LogScale):
            notes.append("Modelled log y, since the changes grow with the level.")
        used, what = self.bins or points, "points"
        if used < points:
            notes.append(f"Averaged the {points:,} points over {used:,} bins, each {spell(self.width)} wide.")
            what = "bins"
        if used > LEARNING_POINTS:
            half = EXACT_POINTS // 2
            then = f"all {used:,}" if used <= EXACT_POINTS else f"the latest {half:,} and a scatter of {half:,} more"
            notes.append(f"Learned the kernel from {LEARNING_POINTS} of the {what}, then used {then}.")
        if self.widening >= 1.05:
            notes.append(f"Widened the band {self.widening:.1f}-fold, since its forecasts of the past were too sure.")
        if points < 12:
            notes.append(f"With only {points} points, even the width of the band is a guess.")
        return tuple(notes)


def forecast(
    x: ArrayLike, y: ArrayLike, x_new: ArrayLike, progress: Callable[[str], object] = lambda _: None
) -> Forecast:
    """y = trend + drift + cycles + noise: a forecast by one automatic recipe.

    Args:
        x: The times. They may be in any units and any order, uneven, with gaps, and of any number.
        y: The values.
        x_new: The times to forecast.
        progress: Hears what is being tried, at every step, and can end the work by raising.
    """
    inputs = as_inputs(x)
    if inputs.shape[1] > 1:
        raise ValueError(f"x must be one column of times, not {inputs.shape[1]}. For more, use gp.GaussianProcess.")
    times, values = inputs[:, 0], as_targets(y, len(inputs))
    wanted = as_inputs(x_new, "x_new", columns=1)[:, 0]
    recipe = learn_recipe(times, values, progress)
    progress("Forecasting")
    if len(times) < 6:
        warn(f"x has only {len(times)} points, so the forecast and its band are guesses.")
    return recipe.predict(times, values, wanted)


def learn_recipe(x: Array, y: Array, report: Callable[[str], object] = lambda _: None) -> Recipe:
    if len(np.unique(x)) < FEWEST_POINTS:
        raise ValueError(f"x has {len(np.unique(x))} distinct value(s). A forecast needs at least {FEWEST_POINTS}.")
    require_moderate(x, "x")
    require_moderate(y, "y")
    order = np.lexsort((y, x))
    report("Looking for cycles")
    all_y, width = y[order], bin_width(x[order], y[order])
    x, y, bins = binned(x[order], all_y, width)
    kept, clear = _thinned(len(x)), clear_periods(x, y, width) if width else []
    # Where y hardly varies beside its level, its logarithm is as good as a straight line.
    could_be_log = all_y.min() > 0 and y.max() > 1.5 * y.min() and len(x) >= 12
    scales: list[LogScale | PlainScale] = [PlainScale(), *([LogScale.of(y[kept])] if could_be_log else [])]
    with without_caveats():
        best = max(
            (_best_on_scale(x, y, kept, scale, clear, report) for scale in scales), key=lambda recipe: recipe.score
        )
        report("Checking the band on the past")
        z = best.scale.forward(y)
        scatter = float(np.mean((best.scale.forward(all_y) - z[bins]) ** 2))
        return replace(best, widening=_widening(best.model, x, z), width=width, bins=len(x), scatter=scatter)


def _thinned(points: int, most: int = LEARNING_POINTS) -> Indices:
    """The latest points, which show the fine structure, and a scatter of the rest, which shows the slow."""
    if points <= most:
        return np.arange(points)
    recent = most // 2
    scatter = np.random.default_rng(0).choice(points - recent, most - recent, replace=False)
    return np.concatenate([np.sort(scatter), np.arange(points - recent, points)])


def _best_on_scale(
    all_x: Array,
    y: Array,
    kept: Indices,
    scale: LogScale | PlainScale,
    clear: list[float],
    report: Callable[[str], object],
) -> Recipe:
    all_z = scale.forward(y)
    x, z, span = all_x[kept], all_z[kept], float(np.ptp(all_x))
    size = float(z.std()) or abs(float(z[0])) * 1e-6 or 1e-6
    wiggle = max(float(detrended(x, z).std()), 1e-3 * size)
    roughness = max(float(np.median(np.abs(np.diff(all_z)))), 1e-2 * wiggle)
    on = " on the log scale" if isinstance(scale, LogScale) else ""

    def fitted(start: GaussianProcess, doing: str) -> Recipe:
        model = start.fit(x, z, restarts=0, fixed=["origin", "bias"], callback=lambda _: report(doing + on))
        cycles = len(Recipe(model, scale).periods)
        # Schwarz's criterion: ½ log n for each of a cycle's four parameters.
        return Recipe(model, scale, model.log_marginal_likelihood(x, z) - 2 * cycles * np.log(len(x)))

    def with_cycle(base: GaussianProcess, period: float) -> GaussianProcess:
        return replace(base, kernel=base.kernel + LocalPeriodic(1.0, period, 8 * period, wiggle**2 / 2))

    # The bias leaves the level uncertain, as it is, rather than fitted.
    line = Linear((2 * size / span) ** 2, bias=size**2, origin=x.mean())
    bend, drift = Matern(span / 2, wiggle**2, nu=1.5), Matern(span / 20, wiggle**2 / 4, nu=0.5)
    base = GaussianProcess(line + bend + drift, roughness / 2, mean=float(z.mean()))
    best = fitted(base, "Fitting a trend")
    candidates = candidate_periods(all_x, all_z, clear)
    for cycle in range(MOST_CYCLES):
        fresh = [p for p in candidates if all(abs(np.log(p / known)) > 0.2 for known in best.periods)]
        starts = sorted((with_cycle(base, p) for p in fresh), key=lambda model: -model.log_marginal_likelihood(x, z))
        tried = [fitted(start, "Trying a cycle") for start in starts[: 1 if cycle else 2]]
        better = [recipe for recipe in tried if recipe.score > best.score and max(recipe.periods) <= span / 2]
        if not better:
            break
        best = max(better, key=lambda recipe: recipe.score)
        base = best.model
    return best


def _widening(model: GaussianProcess, x: Array, z: Array) -> float:
    """How much larger than it expected the model's errors were, in forecasts from the second half of the series."""
    errors = []
    for cut in np.unique(np.linspace(len(x) / 2, len(x), REHEARSALS, endpoint=False).astype(int)):
        past, future = _thinned(cut), slice(cut, cut + max(1, len(x) // 8), 1 + len(x) // 8000)
        posterior = model.condition(x[past], z[past])
        errors.append((z[future] - posterior.mean(x[future])) / np.sqrt(posterior.variance(x[future], noisy=True)))
    return max(1.0, float(np.sqrt(np.mean(np.concatenate(errors) ** 2))))
