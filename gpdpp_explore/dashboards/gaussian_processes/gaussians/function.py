"""A function: fill in the gaps between the indices, and see that leaving values out changes nothing."""

from dataclasses import replace

import numpy as np

from .... import gp, kernels
from ...._core.checks import Indices
from ....gp.model import NOISE
from ....widgets.controls import NEW_DRAW, Button, Control, Slider
from ....widgets.marks import Band, Line, Points, Rule
from ....widgets.view import Axis, Figure, Formula, Notes, View, fixed, number
from ..._kernel_figures import matrix_figure
from .settings import LAST_INDEX, Y_AXIS, Settings, pin, pin_handles, pin_next, pins

X_AXIS = Axis("Input x", 0.5, LAST_INDEX + 0.5)
GRID = np.linspace(1, LAST_INDEX, 8 * (LAST_INDEX - 1) + 1)
DEFINITION = Notes(
    "What a GP is",
    [
        "A GP gives every input x a random value f(x), so that any finite set of them is jointly Gaussian.",
        "Leaving a value out only deletes its row and column. So a computer holds the inputs that it needs, and "
        "loses nothing.",
    ],
)


def kernel(s: Settings) -> kernels.RBF:
    """The RBF whose correlation at a distance of one is that of neighbours."""
    return kernels.RBF(round(float((-2 * np.log(max(s.neighbours, 1e-6))) ** -0.5), 3))


def held(s: Settings) -> Indices:
    return np.linspace(0, len(GRID) - 1, s.held).round().astype(int)


def at_probe(s: Settings) -> gp.Gaussian:
    """The value at the probe, from a finite Gaussian over it, the pins and the held inputs."""
    x, y = pins(s)
    inputs = np.concatenate([[s.probe], x, GRID[held(s)]])
    reading = np.eye(len(x), len(inputs), k=1)
    return gp.Gaussian(0, kernel(s)(inputs)).observe(reading, y, s.noise).marginal([0])


def view(s: Settings) -> View:
    model, (x, y) = gp.GaussianProcess(kernel(s), s.noise), pins(s)
    f = model.condition(x, y) if len(x) else model.prior()
    inputs, sample, probe = GRID[held(s)], f.sample(GRID, 1, s.seed)[0, held(s)], at_probe(s)
    marks = [
        Band(GRID, *f.band(GRID), label="95% band for f"),
        Line(GRID, f.mean(GRID), label="Mean"),
        Line(inputs, sample, width=1, role="sample", name=None),
        Points(
            inputs, sample, radius=3.5 if s.held <= 60 else 2.5, role="sample", label="The values held of one sample"
        ),
        Rule(x=s.probe, text="x*", role="focus", name="Asked at"),
        pin_handles(s),
    ]
    main = Figure("It has become regression", X_AXIS, Y_AXIS, marks, click=pin)
    matrix = matrix_figure(
        kernel(s)(inputs), Axis("Value i", 0.5, s.held + 0.5), f"Their covariance: {s.held} × {s.held}"
    )
    formula = Formula(
        r"(f(x_{1}), …, f(x_{[n]})) ∼ 𝒩(0, K) \quad K_{ij} = exp(−\frac{(x_{i} − x_{j})^{2}}{2 · [ell]^{2}})",
        {"n": str(s.held), "ell": number(kernel(s).lengthscale)},
    )
    numbers = {"Mean at x*": fixed(probe.mean[0], 3), "Its standard deviation": fixed(probe.sd[0], 3)}
    return View(main, [DEFINITION, matrix], "Hold more values or fewer, and watch the numbers at x*.", formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [
        Slider("Values held", s.held, "held", 2, len(GRID), 1, "n"),
        Slider("Correlation one apart", s.neighbours, "neighbours", 0, 0.99, 0.01, "ρ"),
        Slider(NOISE.word, s.noise, "noise", 0.01, 2, symbol=NOISE.symbol),
        Slider("Ask at", s.probe, "probe", 1, LAST_INDEX, 0.1, "x*"),
        NEW_DRAW,
        Button("Pin another", pin_next),
        Button("Clear", lambda s: replace(s, pins=())),
    ]


def code(s: Settings) -> str:
    x, y = pins(s)
    return f"""\
from gpdpp_explore import gp, kernels

# This holds only the pins and x*, and gets the same numbers.
model = gp.GaussianProcess(kernels.{kernel(s)!r}, noise={s.noise})
f = model.{f"condition({x.tolist()}, {y.tolist()})" if len(x) else "prior()"}
print(f"Mean at x*: {{f.mean([{s.probe}])[0]:z.3f}}")
print(f"Its standard deviation: {{f.variance([{s.probe}])[0] ** 0.5:.3f}}")
"""
