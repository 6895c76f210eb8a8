"""What the three tabs share."""

from dataclasses import dataclass, replace
from typing import Annotated

from .... import gp, kernels
from ....kernels.radial import Radial
from ....widgets.controls import NEW_DRAW, Choice, Control, Slider
from ....widgets.fields import Number, OneOf, Seed, Whole
from ..._beside_exact import model_code

TABS = BOCHNER, POSTERIOR, NETWORK = ("Bochner’s theorem", "The posterior", "As a network")
KERNELS: dict[str, Radial] = {
    "RBF": kernels.RBF(),
    "Matérn 3/2": kernels.Matern(),
    "Matérn 1/2": kernels.Matern(nu=0.5),
}
MOST_FREQUENCIES, NOISE = 400, 0.2


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = BOCHNER
    frequencies: Annotated[int, Whole(1, MOST_FREQUENCIES)] = 8
    family: Annotated[str, OneOf(list(KERNELS))] = "RBF"
    lengthscale: Annotated[float, Number(0.2, 3)] = 0.6
    seed: Seed = 0

    @property
    def kernel(self) -> Radial:
        return KERNELS[self.family].replace(lengthscale=self.lengthscale)

    @property
    def solver(self) -> gp.RandomFourier:
        return gp.RandomFourier(self.frequencies, self.seed)

    @property
    def model(self) -> gp.GaussianProcess:
        return gp.GaussianProcess(self.kernel, NOISE, solver=self.solver)


def controls(s: Settings) -> list[Control]:
    return [
        Slider(
            "Frequencies", s.frequencies, lambda s, R: replace(s, frequencies=round(R)), 1, MOST_FREQUENCIES, symbol="R"
        ),
        Slider("Lengthscale", s.lengthscale, "lengthscale", 0.2, 3, symbol="ℓ"),
        Choice("Kernel", s.family, "family", list(KERNELS)),
        NEW_DRAW,
    ]


def code(s: Settings) -> str:
    return model_code(s.model, repr(s.solver))
