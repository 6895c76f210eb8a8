"""Images, with pixel (row, column) drawn at x = column, y = rows − 1 − row."""

import numpy as np

from ..._core.checks import Array
from ...widgets.marks import Heatmap
from ...widgets.shapes import box
from ...widgets.view import Axis, Figure, Sheet


def pixels(image: Array, left: float = 0.0, limit: float = 1.0, signed: bool = False) -> Heatmap:
    rows, columns = image.shape
    return Heatmap(image, (left - 0.5, left + columns - 0.5), (rows - 0.5, -0.5), limit, signed)


def pixel_sheet(**images: Array) -> Sheet:
    rows, columns = np.indices(next(iter(images.values())).shape).reshape(2, -1)
    return {"Row": rows, "Column": columns} | {name: image.ravel() for name, image in images.items()}


def image_figure(title: str, image: Array, limit: float = 1.0, signed: bool = False) -> Figure:
    across, up = (-0.5, image.shape[1] - 0.5), (-0.5, len(image) - 0.5)
    axes = Axis("", *across), Axis("", *up)
    marks = [pixels(image, 0, limit, signed), box(across, up)]
    return Figure(title, *axes, marks, equal_scales=True, sheet=lambda: pixel_sheet(Value=image))
