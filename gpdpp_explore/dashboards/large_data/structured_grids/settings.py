"""What the student has set, on the three tabs."""

from dataclasses import dataclass
from typing import Annotated

from ....widgets.controls import Slider
from ....widgets.fields import Flag, Number, OneOf, Seed, Whole

TABS = TOEPLITZ, KRONECKER, KISS = ("Toeplitz", "Kronecker", "KISS")
FIELDS = MEAN, DATA, WHOLE = ("Posterior mean", "Data", "K itself")
STEPS = ON_A_GRID, DENSE, SPARSE = ("1. Z on a grid", "2. What stays dense", "3. Interpolate")
NOISE = 0.2


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = TOEPLITZ
    lengthscale: Annotated[float, Number(0.2, 3)] = 0.7
    points: Annotated[int, Whole(5, 400)] = 40
    lag: Annotated[int, Whole(0, 399)] = 3  # the diagonal that is lit
    nudged: Flag = False
    field: Annotated[str, OneOf(FIELDS)] = MEAN
    columns: Annotated[int, Whole(4, 200)] = 60
    rows: Annotated[int, Whole(4, 100)] = 30
    second_lengthscale: Annotated[float, Number(0.2, 3)] = 0.7
    seed: Seed = 0
    step: Annotated[str, OneOf(STEPS)] = SPARSE
    nodes: Annotated[int, Whole(8, 250)] = 28
    picked: Annotated[int, Whole(0, 79)] = 30


def lengthscale_slider(s: Settings) -> Slider:
    return Slider("Lengthscale", s.lengthscale, "lengthscale", 0.2, 3, symbol="ℓ")
