"""A line: each point in the plane of (a₀, a₁) is one line in the plane of (x, y)."""

from dataclasses import replace

import numpy as np

from .... import gp
from ....gp.gaussian import ellipse
from ....widgets.marks import Line, Mark, Points, Polygon
from ....widgets.view import Axis, Figure, Formula, View, fixed, number
from ..._kernel_figures import matrix_figure
from .model import (
    GRID,
    SAMPLES,
    X_AXIS,
    Settings,
    features,
    functions_figure,
    least_squares,
    posterior,
    prior,
    setup_code,
)
from .model import shared_controls as controls

__all__ = ["code", "controls", "view"]


def weights_figure(s: Settings, weights: gp.Gaussian) -> Figure:
    before, draws = ellipse(prior(s), 0.95), weights.sample(2 * SAMPLES, s.seed)[0::2]
    marks: list[Mark] = [
        Line(before[0], before[1], width=1.5, dashed=True, role="muted", label="Prior"),
        Polygon(*ellipse(weights, 0.95), label="Posterior"),
        Points(draws[:, 0], draws[:, 1], radius=2.5, role="sample", name="Samples"),
    ]
    if (best := least_squares(s)) is not None:
        marks.append(Points(best[:1], best[1:], radius=4, symbol="diamond", role="rival", name="Least squares"))
    if s.tried:
        marks.append(Points(s.tried[:1], s.tried[1:], radius=5, role="focus", name="Under the pointer"))
    axes = Axis("Height a₀", -2.7, 2.7), Axis("Slope a₁", -2.7, 2.7)
    return Figure("Weights, 95%", *axes, marks, equal_scales=True, hover=lambda s, point: replace(s, tried=point))


def view(s: Settings) -> View:
    weights, caption, tried = posterior(s), "Click to add a point, or hover on the weights.", []
    if s.tried:
        tried.append(Line(GRID, features(s, GRID) @ np.array(s.tried), role="focus", name="Under the pointer"))
        caption = "The orange line has a₀ = {} and a₁ = {}.".format(*map(fixed, s.tried))
    implied = prior(s).transform(features(s, GRID[::4])).covariance
    kernel = matrix_figure(implied, X_AXIS, "The kernel that it implies", at=GRID[::4])
    formula = Formula(
        r"f(x) = a_{0} + a_{1} x \quad a_{0}, a_{1} ∼ 𝒩(0, [variance]) \quad k(x, x′) = [variance] (1 + x x′)",
        {"variance": number(s.spread**2)},
    )
    numbers = {f"Mean of {name}": fixed(mean) for name, mean in zip(("a₀", "a₁"), weights.mean, strict=True)}
    return View(functions_figure(s, weights, *tried), [weights_figure(s, weights), kernel], caption, formula, numbers)


def code(s: Settings) -> str:
    return f"""{setup_code(s)}print(f"Mean of a₀: {{weights.mean[0]:z.2f}}")
print(f"Mean of a₁: {{weights.mean[1]:z.2f}}")
"""
