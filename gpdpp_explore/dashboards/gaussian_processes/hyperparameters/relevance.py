"""Automatic relevance determination: a lengthscale for each of two inputs."""

from dataclasses import replace

import numpy as np

from .... import gp, kernels
from ...._core.checks import Array
from ....gp.scores import rmse
from ....widgets.controls import NEW_DRAW, Control, Slider, Task
from ....widgets.marks import Band, Heatmap, Line, Points
from ....widgets.runner import Report, unwatched
from ....widgets.view import Axis, Figure, Formula, View, fixed, number
from ..._fitting import better, on_slider
from .climbing import ascent, frames
from .settings import Settings

COUNT, NOISE, RANGE = 40, 0.1, (0.1, 100.0)
SPAN = (-2.0, 2.0)
AXES = Axis("First input x₁", *SPAN), Axis("Second input x₂", *SPAN)
COLUMNS, ROWS = (-2 + 4 * (np.arange(cells) + 0.5) / cells for cells in (64, 32))
PLANE = np.stack(np.meshgrid(COLUMNS, ROWS), axis=-1).reshape(-1, 2)
LINE = np.linspace(*SPAN, 101)


def truth(s: Settings, x: Array) -> Array:
    return np.sin(2 * x[:, 0]) + s.effect * np.sin(2 * x[:, 1])


def synthetic_data(s: Settings) -> tuple[Array, Array]:
    rng = np.random.default_rng(s.seed)
    x = rng.uniform(*SPAN, (COUNT, 2))
    return x, truth(s, x) + rng.normal(0, NOISE, COUNT)


def model(s: Settings) -> gp.GaussianProcess:
    return gp.GaussianProcess(kernels.RBF([s.first, s.second]), NOISE, mean=0.0)


def error(s: Settings, mean: Array | None = None) -> float:
    """The RMSE against the true function, over the plane."""
    return rmse(model(s).condition(*synthetic_data(s)).mean(PLANE) if mean is None else mean, truth(s, PLANE))


def climb(s: Settings, report: Report = unwatched) -> Settings:
    def read(learned: gp.GaussianProcess) -> Array:
        return learned.kernel.parameters["lengthscale"]

    start = s
    for step, (first, second) in frames(ascent(model(s), *synthetic_data(s), {"lengthscale": RANGE}, read)):
        s = replace(s, first=on_slider(first, *RANGE), second=on_slider(second, *RANGE))
        report(s, f"Climbing: step {step}")
    return better(s, start, lambda s: model(s).log_marginal_likelihood(*synthetic_data(s)))


def slice_figure(f: gp.Posterior, x: Array, y: Array, axis: int) -> Figure:
    line = np.outer(LINE, np.eye(2)[axis])
    marks = [
        Band(LINE, *f.band(line), name="95% band for f"),
        Line(LINE, f.mean(line), name="Mean"),
        Points(x[:, axis], y, radius=2, role="muted", name="Data"),
    ]
    title = f"Along x{'₁₂'[axis]} at x{'₂₁'[axis]} = 0; 95% band for f"
    return Figure(title, AXES[axis], Axis("Output y", -2.4, 2.4), marks)


def view(s: Settings) -> View:
    x, y = synthetic_data(s)
    f = model(s).condition(x, y)
    mean = f.mean(PLANE)
    marks = [
        Heatmap(mean.reshape(len(ROWS), -1), SPAN, SPAN, limit=2, name="Posterior mean"),
        Points(x[y >= 0, 0], x[y >= 0, 1], radius=4.5, role="data", label="y above 0"),
        Points(x[y < 0, 0], x[y < 0, 1], radius=4, hollow=True, role="data", label="y below 0"),
    ]
    formula = Formula(
        r"k = exp(−\frac{(x_{1} − x′_{1})^{2}}{2 · [first]^{2}} − \frac{(x_{2} − x′_{2})^{2}}{2 · [second]^{2}})"
        r" \quad \text{synthetic data:} y = sin 2x_{1} + [effect] sin 2x_{2} + \text{noise}",
        {"first": number(s.first), "second": number(s.second), "effect": fixed(s.effect)},
    )
    numbers = {"RMSE against the truth": fixed(error(s, mean), 3), "log p(y)": fixed(f.log_marginal_likelihood)}
    caption = "The model is not told which input matters. Press Climb, and watch the two lengthscales."
    side = [slice_figure(f, x, y, axis) for axis in (0, 1)]
    return View(Figure("Posterior mean", *AXES, marks), side, caption, formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [
        Task("Climb", climb, place="plot"),
        NEW_DRAW,
        Slider("First lengthscale", s.first, "first", *RANGE, symbol="ℓ₁"),
        Slider("Second lengthscale", s.second, "second", *RANGE, symbol="ℓ₂"),
        Slider("True effect of x₂", s.effect, "effect", 0, 1, 0.01),
    ]


def code(s: Settings) -> str:
    return f"""\
import numpy as np
from gpdpp_explore import gp, kernels

rng = np.random.default_rng({s.seed})
x = rng.uniform(-2, 2, ({COUNT}, 2))
y = np.sin(2 * x[:, 0]) + {s.effect} * np.sin(2 * x[:, 1]) + rng.normal(0, {NOISE}, {COUNT})
model = gp.GaussianProcess(kernels.RBF(lengthscale=[{s.first}, {s.second}]), noise={NOISE}, mean=0)
print(f"log p(y): {{model.log_marginal_likelihood(x, y):z.2f}}")
# To climb: model.fit(x, y, restarts=0, fixed=["variance", "noise"])
"""
