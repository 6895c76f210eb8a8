"""What the two tabs of the hyperparameters lesson hold."""

from dataclasses import dataclass

from ..._points import Point

TABS = LANDSCAPE, RELEVANCE = ("The landscape", "Two inputs: ARD")
# Synthetic: few enough points that a quick function and a noisy slow one both explain them.
TWO_STORIES = (
    (-4.53, -1.85), (-3.25, -0.24), (-2.65, -1.2), (-2.27, -1.14), (-2.15, -1.33), (-0.82, -0.27), (0.11, -0.35),
    (0.35, 0.03), (1.1, 0.79), (1.6, 0.49), (2.29, 0.09), (3.06, 1.58), (3.74, 1.04), (4.3, 0.3),
)  # fmt: skip


@dataclass(frozen=True)
class Settings:
    tab: str = LANDSCAPE
    points: tuple[Point, ...] = TWO_STORIES
    lengthscale: float = 0.25
    noise: float = 0.06
    variance: float = 1.0
    trail: tuple[Point, ...] = ()  # the lengthscales and noises that the optimiser went through
    first: float = 0.5  # the two inputs' lengthscales
    second: float = 0.5
    effect: float = 0.0  # how much the second input truly matters
    seed: int = 0
