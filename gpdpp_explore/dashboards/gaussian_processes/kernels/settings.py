"""What the three tabs of the kernels lesson hold."""

from dataclasses import dataclass

import numpy as np

from .... import kernels
from ....kernels import Kernel
from ..._kernel_menu import MENU
from ..._points import Point, as_points

TABS = GALLERY, COMPOSER, SPECTRUM = ("Gallery", "Composer", "Spectrum")
PLUS, TIMES = "+", "×"
TILES = (
    *(MENU[name].start for name in ("RBF", "Rational quadratic", "Linear")),
    *(kernels.Matern(nu=nu) for nu in (0.5, 1.5, 2.5)),
    *(MENU[name].start for name in ("Periodic", "Local periodic", "Spectral mixture")),
)


def synthetic_points() -> tuple[Point, ...]:
    """A wave on a slope."""
    rng = np.random.default_rng(3)
    x = np.linspace(-4.8, 1.6, 28) + rng.uniform(-0.08, 0.08, 28)
    return as_points(x, 0.4 * x + 0.3 + 0.8 * np.sin(np.pi * x) + rng.normal(0, 0.12, 28))


@dataclass(frozen=True)
class Settings:
    tab: str = GALLERY
    tiles: tuple[Kernel, ...] = TILES
    tile: int = 7
    terms: tuple[Kernel, ...] = (kernels.Linear(0.15, bias=0.1), kernels.Periodic(2, period=2, variance=0.8))
    signs: tuple[str, ...] = (PLUS,)  # between the terms
    term: int = 1  # the one whose sliders are shown
    noise: float = 0.12
    points: tuple[Point, ...] = synthetic_points()
    side: str = "Parts"
    peaks: tuple[tuple[float, float, float], ...] = ((0.2, 2.2, 0.05), (1.0, 1.2, 0.04))  # frequency, height, width
    peak: int = 1
    seed: int = 0


def put(items: tuple[Kernel, ...], index: int, item: Kernel) -> tuple[Kernel, ...]:
    return (*items[:index], item, *items[index + 1 :])
