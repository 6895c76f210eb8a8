"""What the three tabs share."""

from dataclasses import dataclass, replace

from .... import gp, kernels
from ....kernels.radial import Radial
from ....widgets.controls import Button, Choice, Control, Slider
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
    tab: str = BOCHNER
    frequencies: int = 8
    family: str = "RBF"
    lengthscale: float = 0.6
    seed: int = 0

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
        Button("New draw", lambda s: replace(s, seed=s.seed + 1)),
    ]


def code(s: Settings) -> str:
    return model_code(s.model, repr(s.solver))
