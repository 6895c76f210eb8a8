"""What the three lessons on selection share: the dial from relevance to diversity, and its formula."""

from ...widgets.controls import Slider
from ...widgets.view import Axis, Formula, fixed

DIAL = Axis("Diversity δ", -0.03, 1.03)


def diversity_slider(value: float) -> Slider:
    return Slider("Relevance ↔ diversity", value, "diversity", 0, 1, 0.02, "δ")


def objective(diversity: float) -> Formula:
    return Formula(
        r"\text{maximise} [rest] · Σ_{i ∈ Y} log r_{i} + [dial] · log det S_{Y}",
        {"rest": fixed(1 - diversity), "dial": fixed(diversity)},
    )
