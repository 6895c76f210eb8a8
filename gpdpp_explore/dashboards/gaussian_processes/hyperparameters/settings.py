"""What the two tabs of the hyperparameters lesson hold."""

from dataclasses import dataclass
from typing import Annotated

from ....widgets.fields import Many, Number, OneOf, Row, Seed
from ....widgets.view import Axis
from ..._kernel_figures import X_AXIS
from ..._points import Point, PointEditor

TABS = LANDSCAPE, RELEVANCE = ("The landscape", "Two inputs: ARD")
RANGES = LENGTHSCALE_RANGE, NOISE_RANGE = (0.1, 30.0), (0.02, 2.5)
POINTS = PointEditor(X_AXIS, Axis("Output y", -3, 3), most=40, voids="trail")
# Synthetic: few enough points that a quick function and a noisy slow one both explain them.
TWO_STORIES = (
    (-4.53, -1.85), (-3.25, -0.24), (-2.65, -1.2), (-2.27, -1.14), (-2.15, -1.33), (-0.82, -0.27), (0.11, -0.35),
    (0.35, 0.03), (1.1, 0.79), (1.6, 0.49), (2.29, 0.09), (3.06, 1.58), (3.74, 1.04), (4.3, 0.3),
)  # fmt: skip


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = LANDSCAPE
    points: Annotated[tuple[Point, ...], POINTS.field()] = TWO_STORIES
    lengthscale: Annotated[float, Number(*LENGTHSCALE_RANGE)] = 0.25
    noise: Annotated[float, Number(*NOISE_RANGE)] = 0.06
    variance: Annotated[float, Number(0.1, 10)] = 1.0
    trail: Annotated[
        tuple[Point, ...], Many(Row(*(Number(*ends) for ends in RANGES)), 1000)
    ] = ()  # the lengthscales and noises that the optimiser went through
    first: Annotated[float, Number(0.1, 100)] = 0.5  # the two inputs' lengthscales
    second: Annotated[float, Number(0.1, 100)] = 0.5
    effect: Annotated[float, Number(0, 1)] = 0.0  # how much the second input truly matters
    seed: Seed = 0
