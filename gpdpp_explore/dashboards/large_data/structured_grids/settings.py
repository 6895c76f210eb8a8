"""What the student has set, on the three tabs."""

from dataclasses import dataclass

from ....widgets.controls import Slider

TABS = TOEPLITZ, KRONECKER, KISS = ("Toeplitz", "Kronecker", "KISS")
FIELDS = MEAN, DATA, WHOLE = ("Posterior mean", "Data", "K itself")
STEPS = ON_A_GRID, DENSE, SPARSE = ("1. Z on a grid", "2. What stays dense", "3. Interpolate")
NOISE = 0.2


@dataclass(frozen=True)
class Settings:
    tab: str = TOEPLITZ
    lengthscale: float = 0.7
    points: int = 40
    lag: int = 3  # the diagonal that is lit
    nudged: bool = False
    field: str = MEAN
    columns: int = 60
    rows: int = 30
    second_lengthscale: float = 0.7
    seed: int = 0
    step: str = SPARSE
    nodes: int = 28
    picked: int = 30


def lengthscale_slider(s: Settings) -> Slider:
    return Slider("Lengthscale", s.lengthscale, "lengthscale", 0.2, 3, symbol="ℓ")
