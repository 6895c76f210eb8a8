"""One kernel, for both models and both tabs."""

from dataclasses import dataclass
from typing import Annotated

from .... import kernels
from ....widgets.controls import Slider
from ....widgets.fields import Many, Number, OneOf, Seed, Whole

TABS = MEASURING, INDUCING = ("Measure where least sure", "Inducing points")
WAYS = RANDOM, DRAWN, GREEDY = ("Random", "k-DPP draw", "Greedy mode")
MOST_POINTS = 60


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = MEASURING
    lengthscale: Annotated[float, Number(0.3, 1.5)] = 0.7
    measured: Annotated[tuple[float, ...], Many(Number(-5, 5), MOST_POINTS)] = (-4.6, -3.0, -0.8, 0.5, 4.2)
    way: Annotated[str, OneOf(WAYS)] = GREEDY
    count: Annotated[int, Whole(2, 14)] = 10
    seed: Seed = 0

    @property
    def kernel(self) -> kernels.RBF:
        return kernels.RBF(self.lengthscale)


def lengthscale_slider(s: Settings) -> Slider:
    return Slider("Lengthscale", s.lengthscale, "lengthscale", 0.3, 1.5, symbol="ℓ")
