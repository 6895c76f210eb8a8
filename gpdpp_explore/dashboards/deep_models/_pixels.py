"""Images, with pixel (row, column) drawn at x = column, y = rows − 1 − row."""

from ..._core.checks import Array
from ...widgets.marks import Heatmap
from ...widgets.shapes import box
from ...widgets.view import Axis, Figure


def pixels(image: Array, left: float = 0.0, limit: float = 1.0, signed: bool = False) -> Heatmap:
    rows, columns = image.shape
    return Heatmap(image, (left - 0.5, left + columns - 0.5), (rows - 0.5, -0.5), limit, signed)


def image_figure(title: str, image: Array, limit: float = 1.0, signed: bool = False) -> Figure:
    across, up = (-0.5, image.shape[1] - 0.5), (-0.5, len(image) - 0.5)
    axes = Axis("", *across), Axis("", *up)
    return Figure(title, *axes, [pixels(image, 0, limit, signed), box(across, up)], equal_scales=True)
