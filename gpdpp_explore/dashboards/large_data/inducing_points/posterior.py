"""Each method's posterior, over the exact one."""

from dataclasses import replace

from ....widgets.marks import Band, Line, Points
from ....widgets.view import Axis, Figure, Formula, View, fixed
from ..._beside_exact import FLOOR, GRID, X, curves, exact, posterior_figure
from ..._kernel_figures import X_AXIS
from .model import Settings, add, handles, missed, numbers
from .model import code as code
from .model import controls as controls

Q = r"Q = K_{xz} K_{zz}^{−1} K_{zx} \quad "
FORMULAS = {
    "Nyström": Q + r"y ∼ 𝒩(0, Q + [noise]^{2} I)",
    "FITC": Q + r"y ∼ 𝒩(0, Q + diag(K − Q) + [noise]^{2} I)",
    "VFE": Q + r"log 𝒩(y | 0, Q + [noise]^{2} I) − \frac{tr(K − Q)}{2 · [noise]^{2}}",
}
HINT = "Drag an orange point. Click to add one, or double-click to remove it."


def formula(s: Settings) -> Formula:
    return Formula(FORMULAS[s.method], {"noise": fixed(s.noise)})


def side_figures(s: Settings) -> list[Figure]:
    z, lost = Points(s.z, [0] * len(s.z), 3.5, role="focus", name="Inducing points", on_rail=True), missed(s, GRID)
    spreads = [
        Line(GRID, curves(s.model).sd, name=s.method),
        Line(GRID, exact(s.model).sd, 2, dashed=True, role="rival", name="Exact GP"),
        z,
    ]
    shortfall = [
        Band(GRID, 0 * lost, lost, role="muted", name=None),
        Line(GRID, lost, 1.5, role="muted", name="k − q"),
        z,
    ]
    return [
        Figure("How unsure it is", X_AXIS, Axis("Standard deviation of f", -0.06, 1.1), spreads),
        Figure(
            f"What Z misses: tr(K − Q) = {fixed(missed(s, X).sum(), 1)}", X_AXIS, Axis("k − q", -0.06, 1.1), shortfall
        ),
    ]


def view(s: Settings) -> View:
    main = replace(posterior_figure(s.model, s.method).plus(handles(s, FLOOR)), click=add)
    return View(main, side_figures(s), HINT, formula(s), numbers(s))
