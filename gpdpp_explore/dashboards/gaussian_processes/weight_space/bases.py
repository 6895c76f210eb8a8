"""More bases: polynomials and bumps, the kernel that each implies, and the GP that many bumps tend to."""

import numpy as np

from .... import gp, kernels
from ...._core.checks import Array
from ....widgets.controls import Choice, Control, Slider
from ....widgets.marks import Line, Mark
from ....widgets.shapes import strokes
from ....widgets.view import Axis, Figure, Formula, View, ceiling, fixed, number
from ..._points import HINT
from .model import (
    BUMPS,
    GRID,
    POLYNOMIAL,
    X_AXIS,
    Settings,
    features,
    functions_figure,
    posterior,
    setup_code,
    shared_controls,
)

ANCHOR = np.array([0.5])


def rbf(s: Settings) -> kernels.RBF:
    return kernels.RBF(s.lengthscale, s.spread**2)


def gp_mean(s: Settings) -> Array:
    x, y = s.editor.columns(s)
    return gp.GaussianProcess(rbf(s), s.noise).condition(x, y).mean(GRID) if len(x) else 0 * GRID


def gap_to_gp(s: Settings, weights: gp.Gaussian) -> float:
    return float(np.abs(features(s, GRID) @ weights.mean - gp_mean(s)).max())


def basis_figure(s: Settings) -> Figure:
    basis = features(s, GRID).T
    y_axis = Axis("φ(x)", 0, max(1.5, ceiling(basis.max()))) if s.basis == BUMPS else Axis("φ(x)", -3, 3)
    columns = {"x": GRID} | {f"Basis function {number}": values for number, values in enumerate(basis, 1)}
    curves = [strokes(GRID, basis, width=1.2, role="muted")]
    return Figure("Basis functions", X_AXIS, y_axis, curves, sheet=lambda: columns)


def kernel_figure(s: Settings) -> Figure:
    implied = s.spread**2 * features(s, GRID) @ features(s, ANCHOR)[0]
    marks: list[Mark] = [Line(GRID, implied, label="Implied")]
    top = ceiling(max(float(np.abs(implied).max()), 1.3 * s.spread**2))
    if s.basis == BUMPS:
        marks.append(Line(GRID, rbf(s)(GRID, ANCHOR)[:, 0], width=1.5, dashed=True, role="data", label="RBF"))
    return Figure("Kernel", X_AXIS, Axis("k(x, 0.5)", -top * (0.05 if implied.min() >= 0 else 1), top), marks)


def view(s: Settings) -> View:
    weights, limit = posterior(s), []
    numbers = {"Weights": str(len(weights.mean)), "Average at x = 2": fixed((features(s, GRID) @ weights.mean)[-1])}
    shape = "x^{j}"
    if s.basis == BUMPS:
        limit.append(Line(GRID, gp_mean(s), width=1.5, dashed=True, role="data", label="RBF GP"))
        numbers["Largest gap to the GP"] = fixed(gap_to_gp(s, weights), 3)
        shape = r"h exp(−\frac{(x − c_{j})^{2}}{[ell]^{2}})"
    formula = Formula(
        rf"f = Σ w_{{j}} φ_{{j}}(x) \quad φ_{{j}} = {shape} \quad k = [variance] Σ φ_{{j}}(x) φ_{{j}}(x′)",
        {"ell": number(s.lengthscale), "variance": number(s.spread**2)},
    )
    caption = "Add bumps, and watch the blue curve meet the RBF GP." if s.basis == BUMPS else HINT
    return View(functions_figure(s, weights, *limit), [basis_figure(s), kernel_figure(s)], caption, formula, numbers)


def basis_controls(s: Settings) -> list[Control]:
    choice = Choice("Basis", s.basis, "basis", [POLYNOMIAL, BUMPS], place="top")
    if s.basis == POLYNOMIAL:
        return [choice, Slider("Degree", s.degree, "degree", 0, 9, 1)]
    count = Slider("Bumps", s.bumps, "bumps", 1, 60, 1, "M")
    return [choice, count, Slider("Lengthscale", s.lengthscale, "lengthscale", 0.1, 2, symbol="ℓ")]


def controls(s: Settings) -> list[Control]:
    return [*basis_controls(s), *shared_controls(s)]


def code(s: Settings) -> str:
    return f"""{setup_code(s)}f = weights.transform(phi(np.linspace(-2, 2, 161)))
print(f"Average at x = 2: {{f.mean[-1]:z.2f}}")
"""
