"""On a full grid, one small matrix for each axis holds the whole."""

import numpy as np

from .... import gp, kernels
from ...._core.checks import Array
from ...._core.grids import all_points
from ....widgets.controls import NEW_DRAW, Choice, Control, Slider
from ....widgets.marks import Heatmap, Line, Mark, Texts
from ....widgets.stacking import stackable
from ....widgets.view import Axis, Figure, Formula, View, fixed, size_in_bytes
from ..._kernel_figures import matrix_figure
from .settings import DATA, FIELDS, WHOLE, Settings

NOISE = 1.0
AXES = Axis("x₁", -5, 5), Axis("x₂", -2.5, 2.5)
SPANS = (-5.0, 5.0), (-2.5, 2.5)
PIXELS = all_points([np.linspace(-5, 5, 120), np.linspace(-2.5, 2.5, 60)])
CORNER = 6, 8  # the columns and rows of the grid whose K is drawn whole


def axes(s: Settings) -> list[Array]:
    return [np.linspace(*span, count) for span, count in zip(SPANS, (s.columns, s.rows), strict=True)]


def truth(x: Array) -> Array:
    return 1.5 * np.sin(1.2 * x[:, 0] + np.sin(1.5 * x[:, 1])) * np.cos(0.9 * x[:, 1])


def data(s: Settings) -> tuple[Array, Array]:
    x = all_points(axes(s))
    return x, truth(x) + np.random.default_rng(s.seed).normal(0, NOISE, len(x))


def model(s: Settings) -> gp.GaussianProcess:
    return gp.GaussianProcess(kernels.RBF([s.lengthscale, s.second_lengthscale]), NOISE, solver=gp.Kronecker())


def held(s: Settings) -> tuple[str, str]:
    """The memory of the two factors, and of K."""
    return size_in_bytes(8 * (s.columns**2 + s.rows**2)), size_in_bytes(8 * (s.columns * s.rows) ** 2)


def square(matrix: Array, left: float, side: float, name: str, blocks: int) -> list[Mark]:
    cuts = np.linspace(0, side, blocks + 1)
    across, along = np.outer(cuts, [1, 1, np.nan]).ravel(), np.tile([0, side, np.nan], len(cuts))
    return [
        Heatmap(matrix, (left, left + side), (side / 2, -side / 2), 1),
        Line(left + np.append(across, along), np.append(along, across) - side / 2, 1, role="muted"),
        Texts([left + side / 2], [side / 2], [name], shift=(0, 13), role="data"),
    ]


def whole_figure(s: Settings) -> Figure:
    lines = [np.arange(0, count / 2, 0.5) for count in CORNER]
    marks = [
        *square(kernels.RBF(s.lengthscale)(lines[0]), 0, 4.5, "K₁", CORNER[0]),
        *square(kernels.RBF(s.second_lengthscale)(lines[1]), 6.5, 4.5, "K₂", 1),
        *square(model(s).kernel(all_points(lines)), 13, 11, "K", CORNER[0]),
        Texts([5.5, 12], [0, 0], ["⊗", "="], role="data"),
    ]
    title = f"On a small grid, {CORNER[0]} × {CORNER[1]}: each block of K is K₂ times an entry of K₁"
    points = all_points(lines)
    columns = {"x₁": points[:, 0], "x₂": points[:, 1]}
    columns |= {f"K with ({a:g}, {b:g})": row for (a, b), row in zip(points, model(s).kernel(points), strict=True)}
    figure = Figure(title, Axis("", -0.2, 24.2), Axis("", -5.7, 6.7), marks, True, sheet=lambda: columns)
    return stackable(figure, 12.6)


def view(s: Settings) -> View:
    x, y = data(s)
    f = model(s).condition(x, y)
    if s.field == WHOLE:
        main = whole_figure(s)
    else:
        field = y.reshape(s.columns, s.rows) if s.field == DATA else f.mean(PIXELS).reshape(120, 60)
        title = f"{s.field}: {len(x):,} noisy readings of a synthetic field"
        across, up = axes(s) if s.field == DATA else map(np.unique, PIXELS.T)
        main = Figure(title, *AXES, [Heatmap(field.T, *SPANS, limit=2, at=(across, up), name=s.field)])
    side = [
        matrix_figure(
            kernels.RBF(scale)(at := line[:: 1 + len(line) // 80]), axis, f"K{name}: {len(line)} × {len(line)}", at
        )
        for scale, line, axis, name in zip((s.lengthscale, s.second_lengthscale), axes(s), AXES, "₁₂", strict=True)
    ]
    formula = Formula(
        r"K = K_{1} ⊗ K_{2} \quad K_{y} \text{has the eigenvalues} λ_{i} μ_{j} + [noise]^{2}",
        {"noise": fixed(NOISE, 1)},
    )
    numbers = dict(zip(("The two factors", "K would take"), held(s), strict=True))
    numbers["log p(y)"] = fixed(f.log_marginal_likelihood, 1)
    return View(main, side, "This is the exact GP. Only K₁ and K₂ are ever formed.", formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [
        Choice("Show", s.field, "field", FIELDS, place="top"),
        Slider("Across", s.lengthscale, "lengthscale", 0.2, 3, symbol="ℓ₁"),
        Slider("Up", s.second_lengthscale, "second_lengthscale", 0.2, 3, symbol="ℓ₂"),
        Slider("Columns", s.columns, "columns", 4, 200, 1, "n₁"),
        Slider("Rows", s.rows, "rows", 4, 100, 1, "n₂"),
        NEW_DRAW,
    ]


def code(s: Settings) -> str:
    return f"""\
import numpy as np
from gpdpp_explore import gp, kernels

x = np.array([(a, b) for a in np.linspace(-5, 5, {s.columns}) for b in np.linspace(-2.5, 2.5, {s.rows})])
y = 1.5 * np.sin(1.2 * x[:, 0] + np.sin(1.5 * x[:, 1])) * np.cos(0.9 * x[:, 1])  # synthetic
y += np.random.default_rng({s.seed}).normal(0, {NOISE}, len(x))
model = gp.GaussianProcess(kernels.RBF([{s.lengthscale}, {s.second_lengthscale}]), noise={NOISE}, solver=gp.Kronecker())
print(f"log p(y): {{model.log_marginal_likelihood(x, y):z.1f}}")
"""
