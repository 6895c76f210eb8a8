"""What the student has set, on the five tabs."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated

import numpy as np

from ...._core.checks import Array, Indices
from ....data import POSES
from ....data.handwriting import digit_images
from ....data.networks import FAMILIES
from ....widgets.controls import Button
from ....widgets.fields import Many, Maybe, Number, OneOf, Row, Seed, Whole
from ....widgets.view import LONGEST_STROKE
from ..._points import Point
from .saved import TRAINING_DIGITS

TABS = CONVOLUTION, PATCHES, DRAWING, MESH, NETWORK = (
    "Convolution",
    "Superpixels",
    "Draw a digit",
    "3-D mesh",
    "Any graph",
)
RIGHT, PARTING = 31, 29.5  # where the second of two images begins, and the gap before it
EXAMPLES, MOST_STROKES = 40, 100
PIXEL = Row(Number(0, 27), Number(0, 27))


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = CONVOLUTION
    example: Annotated[int, Whole(0, EXAMPLES - 1)] = 0
    place: Annotated[Point, PIXEL] = (13.0, 7.0)  # in the image
    direction: Annotated[int, Whole(0, 360)] = 90
    segments: Annotated[int, Whole(15, 200)] = 75
    angles: Annotated[int, Whole(1, 16)] = 8
    rings: Annotated[int, Whole(2, 5)] = 3
    reach: Annotated[float, Number(1, 4)] = 2.5
    # None shows the example.
    strokes: Annotated[
        tuple[tuple[Point, ...], ...] | None, Maybe(Many(Many(PIXEL, LONGEST_STROKE, 1), MOST_STROKES))
    ] = None
    pose: Annotated[str, OneOf(list(POSES))] = "Pointing"
    person: Seed = 0
    turn: Annotated[float, Number(-180, 180)] = 20
    tilt: Annotated[float, Number(-80, 80)] = 8
    family: Annotated[str, OneOf(FAMILIES)] = "Hubs"
    size: Annotated[int, Whole(20, 60)] = 40
    vertex: Annotated[int | None, Maybe(Whole(0, 10_000))] = None
    seed: Seed = 0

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
