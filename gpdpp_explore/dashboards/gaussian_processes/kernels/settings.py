"""What the three tabs of the kernels lesson hold."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from .... import kernels
from ....gp.model import NOISE
from ....kernels import Kernel
from ....widgets.fields import Many, Number, OneOf, Row, Seed, Whole
from ....widgets.view import Axis
from ..._kernel_figures import X_AXIS, X_EXTENT, Y_SPREAD
from ..._kernel_menu import MENU, KernelField
from ..._points import Point, PointEditor, as_points

TABS = GALLERY, COMPOSER, SPECTRUM = ("Gallery", "Composer", "Spectrum")
PLUS, TIMES = "+", "×"
TILES = (
    *(MENU[name].start for name in ("RBF", "Rational quadratic", "Linear")),
    *(kernels.Matern(nu=nu) for nu in (0.5, 1.5, 2.5)),
    *(MENU[name].start for name in ("Periodic", "Local periodic", "Spectral mixture")),
)
KERNEL, NOISE_RANGE = KernelField(X_EXTENT, Y_SPREAD), NOISE.range(X_EXTENT, Y_SPREAD)
POINTS = PointEditor(X_AXIS, Axis("Output y", -3.5, 3.5), most=200)
FREQUENCY, HEIGHT, WIDTH = Axis("Frequency", 0.01, 1.5), Axis("Height", 0.05, 3), Axis("Width", 0.01, 0.5)
PEAKS = Many(Row(*(Number(axis.low, axis.high) for axis in (FREQUENCY, HEIGHT, WIDTH))), 4, 1)


def synthetic_points() -> tuple[Point, ...]:
    """A wave on a slope."""
    rng = np.random.default_rng(3)
    x = np.linspace(-4.8, 1.6, 28) + rng.uniform(-0.08, 0.08, 28)
    return as_points(x, 0.4 * x + 0.3 + 0.8 * np.sin(np.pi * x) + rng.normal(0, 0.12, 28))


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = GALLERY
    tiles: Annotated[tuple[Kernel, ...], Many(KERNEL, len(TILES), len(TILES))] = TILES
    tile: Annotated[int, Whole(0, len(TILES) - 1)] = 7
    terms: Annotated[tuple[Kernel, ...], Many(KERNEL, 4, 1)] = (
        kernels.Linear(0.15, bias=0.1),
        kernels.Periodic(2, period=2, variance=0.8),
    )
    signs: Annotated[tuple[str, ...], Many(OneOf({"plus": PLUS, "times": TIMES}), 3)] = (PLUS,)  # between the terms
    term: Annotated[int, Whole(0, 3)] = 1  # the one whose sliders are shown
    noise: Annotated[float, Number(*NOISE_RANGE)] = 0.12
    points: Annotated[tuple[Point, ...], POINTS.field()] = synthetic_points()
    side: Annotated[str, OneOf(["Parts", "Kernel"])] = "Parts"
    peaks: Annotated[tuple[tuple[float, float, float], ...], PEAKS] = ((0.2, 2.2, 0.05), (1.0, 1.2, 0.04))
    peak: Annotated[int, Whole(0, 3)] = 1
    seed: Seed = 0

    def __post_init__(self) -> None:
        if len(self.signs) != len(self.terms) - 1 or self.term >= len(self.terms) or self.peak >= len(self.peaks):
            raise ValueError("A sign stands between each two terms, and the chosen term and peak must exist.")


def put(items: tuple[Kernel, ...], index: int, item: Kernel) -> tuple[Kernel, ...]:
    return (*items[:index], item, *items[index + 1 :])
