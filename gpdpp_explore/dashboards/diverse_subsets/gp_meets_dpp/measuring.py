"""The GP's variance and the DPP's gain are the same curve."""

from dataclasses import replace

import numpy as np

from .... import dpp, gp
from ...._core.caveats import without_caveats
from ...._core.checks import Array
from ....widgets.controls import Button, Control
from ....widgets.marks import Band, Handles, Line, Mark, Points, Rule
from ....widgets.view import Axis, Figure, Formula, Notes, View, fixed
from ..._beside_exact import GRID
from ..._kernel_figures import X_AXIS
from .settings import MOST_POINTS, Settings, lengthscale_slider

# A trace of noise lets two measurements lie on each other. The DPP gets the same on its diagonal.
NOISE = 1e-3
NOTES = Notes(
    "Why they agree",
    [
        "Both ask how much of a new input the chosen ones leave unexplained.",
        "Neither looks at y. So a whole experiment can be planned before it is run.",
    ],
)


def truth(x: Array) -> Array:
    return np.sin(1.6 * x) + 0.5 * np.cos(3.1 * x)


def posterior(s: Settings) -> gp.Posterior:
    model = gp.GaussianProcess(s.kernel, NOISE)
    with without_caveats():
        return model.condition(s.measured, truth(np.array(s.measured))) if s.measured else model.prior()


def gains(s: Settings, x: Array) -> Array:
    L = s.kernel(np.append(s.measured, x)) + np.diag([NOISE**2] * len(s.measured) + [0] * len(x))
    return dpp.DPP(L).gains(range(len(s.measured)))[len(s.measured) :]


def least_sure(s: Settings) -> float:
    return round(float(GRID[posterior(s).variance(GRID).round(10).argmax()]), 2)


def measure(s: Settings, x: float, _: float = 0) -> Settings:
    if len(s.measured) == MOST_POINTS:
        raise ValueError(f"This page holds {MOST_POINTS} measurements. Remove one first.")
    return replace(s, measured=(*s.measured, X_AXIS.clip(round(x, 2))))


def handles(s: Settings) -> Handles:
    def move(s: Settings, index: int, x: float, _: float) -> Settings:
        return replace(s, measured=(*s.measured[:index], X_AXIS.clip(round(x, 2)), *s.measured[index + 1 :]))

    def remove(s: Settings, index: int) -> Settings:
        return replace(s, measured=s.measured[:index] + s.measured[index + 1 :])

    x, names = np.array(s.measured), [f"Measurement {number + 1}" for number in range(len(s.measured))]
    return Handles(x, truth(x), names, move, remove, role="data", step=0.1, name="Measurements")


def view(s: Settings) -> View:
    f, following, dots = posterior(s), least_sure(s), GRID[::5]
    gain = gains(s, np.append(dots, following))
    marks: list[Mark] = [
        Band(GRID, *f.band(GRID), label="95% band for f"),
        Line(GRID, truth(GRID), 1.5, dashed=True, role="muted", label="A synthetic truth"),
        Line(GRID, f.mean(GRID), 3, label="GP mean"),
        Rule(x=following, role="focus", label="Least sure"),
        handles(s),
    ]
    both = [
        Line(GRID, f.variance(GRID), label="GP variance"),
        Points(dots, gain[:-1], 2.6, role="sample", label="DPP gain"),
        Rule(x=following, role="focus", name="Least sure"),
    ]
    formula = Formula(r"Var(f(x) | Y) = k(x, x) − k_{xY} K_{Y}^{−1} k_{Yx} = \frac{det K_{Y + x}}{det K_{Y}}")
    numbers = {
        "Next x": fixed(following),
        "GP variance there": fixed(f.variance([following])[0], 4),
        "DPP gain": fixed(gain[-1], 4),
    }
    main = Figure(
        "Where to measure next", Axis("Input x", -5.1, 5.1), Axis("Output y", -2.6, 2.6), marks, click=measure
    )
    side = Figure("One curve", X_AXIS, Axis("Variance, or gain", -0.04, 1.08), both)
    return View(main, [side, NOTES], "Click to measure, or drag a point. Or let greedy choose.", formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [
        lengthscale_slider(s),
        Button("Measure where least sure", lambda s: measure(s, least_sure(s))),
        Button("Clear", lambda s: replace(s, measured=())),
    ]


def code(s: Settings) -> str:
    return f"""\
import numpy as np
from gpdpp_explore import dpp, gp, kernels

kernel, x, x_next = kernels.{s.kernel!r}, {list(s.measured)}, {least_sure(s)}
model = gp.GaussianProcess(kernel, noise={NOISE})
f = model.condition(x, np.zeros(len(x))) if x else model.prior()  # y makes no difference
print(f"GP variance: {{f.variance([x_next])[0]:.4f}}")
d = dpp.DPP(kernel([*x, x_next]) + np.diag([model.noise**2] * len(x) + [0]))
print(f"DPP gain: {{d.gains(range(len(x)))[-1]:.4f}}")
"""
