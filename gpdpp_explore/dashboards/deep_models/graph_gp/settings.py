"""What the student has set, on the five tabs."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...._core.checks import Array, Indices
from ....data.handwriting import digit_images
from ....widgets.controls import Button
from ..._points import Point
from .saved import TRAINING_DIGITS

TABS = CONVOLUTION, PATCHES, DRAWING, MESH, NETWORK = (
    "Convolution",
    "Superpixels",
    "Draw a digit",
    "3-D mesh",
    "Any graph",
)
RIGHT = 31  # where the second of two images begins
EXAMPLES = 40


@dataclass(frozen=True)
class Settings:
    tab: str = CONVOLUTION
    example: int = 0
    place: Point = (13.0, 7.0)  # in the image
    direction: int = 90
    segments: int = 75
    angles: int = 8
    rings: int = 3
    reach: float = 2.5
    strokes: tuple[tuple[Point, ...], ...] | None = None  # None shows the example
    pose: str = "Pointing"
    person: int = 0
    turn: float = 20
    tilt: float = 8
    family: str = "Hubs"
    size: int = 40
    vertex: int | None = None
    seed: int = 0

    @property
    def image(self) -> Array:
        return _examples()[0][self.example]

    @property
    def image_code(self) -> str:
        return f"image = data.digits()[0][{TRAINING_DIGITS + self.example}]"


@cache
def _examples() -> tuple[Array, Indices]:
    return digit_images(slice(TRAINING_DIGITS, TRAINING_DIGITS + EXAMPLES))


def placed(s: Settings, x: float, y: float) -> Settings:
    x, y = np.clip([x - RIGHT * (x > RIGHT - 2), y], 0, 27).round().tolist()
    return replace(s, place=(x, y))


NEXT_DIGIT = Button("Another digit", lambda s: replace(s, example=(s.example + 1) % EXAMPLES, strokes=None))
