"""Bayesian linear regression on the features, beside the GP that it stands for."""

from ....widgets.view import Formula, View
from ..._beside_exact import evidence, posterior_figure
from ..._kernel_figures import CELL_CENTRES, matrix_figure
from .settings import Settings
from .settings import code as code
from .settings import controls as controls

FORMULA = r"Φ = \frac{1}{√[count]} (cos XΩ, sin XΩ) \quad f = Φ w \quad w ∼ 𝒩(0, I) \quad K ≈ Φ Φ^{⊤}"


def view(s: Settings) -> View:
    features = s.solver.features(s.kernel, CELL_CENTRES)
    side = [
        matrix_figure(features @ features.T, title="Its covariance ΦΦᵀ"),
        matrix_figure(s.kernel(CELL_CENTRES), title="The true K"),
    ]
    caption = "With few frequencies, what it learns here rings on over there."
    formula = Formula(FORMULA, {"count": str(s.frequencies)})
    return View(posterior_figure(s.model, "Random features"), side, caption, formula, evidence(s.model))
