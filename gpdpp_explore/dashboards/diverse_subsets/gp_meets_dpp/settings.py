"""One kernel, for both models and both tabs."""

from dataclasses import dataclass

from .... import kernels
from ....widgets.controls import Slider

TABS = MEASURING, INDUCING = ("Measure where least sure", "Inducing points")
WAYS = RANDOM, DRAWN, GREEDY = ("Random", "k-DPP draw", "Greedy mode")


@dataclass(frozen=True)
class Settings:
    tab: str = MEASURING
    lengthscale: float = 0.7
    measured: tuple[float, ...] = (-4.6, -3.0, -0.8, 0.5, 4.2)
    way: str = GREEDY
    count: int = 10
    seed: int = 0

    @property
    def kernel(self) -> kernels.RBF:
        return kernels.RBF(self.lengthscale)


def lengthscale_slider(s: Settings) -> Slider:
    return Slider("Lengthscale", s.lengthscale, "lengthscale", 0.3, 1.5, symbol="ℓ")
