"""Two views of a kernel over inputs from −5 to 5: its profile and its matrix."""

import numpy as np

from .._core.checks import Array
from ..kernels import Kernel
from ..widgets.marks import Band, Heatmap, Line
from ..widgets.view import Axis, Figure, ceiling, fixed

X_AXIS = Axis("Input x", -5, 5)
X_EXTENT, Y_SPREAD = 10.0, 1.0
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 300)
CELLS = 100
CELL_CENTRES = X_AXIS.low + (np.arange(CELLS) + 0.5) * X_EXTENT / CELLS


def profile_figure(kernel: Kernel, x2: float | None = None) -> Figure:
    """The kernel between every x and one x′."""
    if x2 is None:
        x2 = 0.0 if kernel.stationary else 2.0
    x = np.union1d(GRID, [x2])  # a narrow peak could fall between the grid's points
    profile = kernel(x, [x2])[:, 0]
    top = ceiling(float(np.abs(profile).max()))
    y_axis = Axis("k(x, x′)", -0.05 * top if kernel.stationary and profile.min() >= 0 else -top, top)
    marks = [Band(x, 0 * profile, profile, name=None), Line(x, profile, name="k(x, x′)")]
    return Figure(f"Kernel profile, for x′ = {fixed(x2, 1)}", X_AXIS, y_axis, marks)


def matrix_figure(K: Array, axis: Axis = X_AXIS, title: str = "Covariance", at: Array | None = None) -> Figure:
    """`at` gives the inputs, unless they are the centres of the cells."""
    span = (axis.low, axis.high)
    rows = Axis(f"{axis.title}′", axis.high, axis.low, axis.step)
    return Figure(
        title,
        axis,
        rows,
        [Heatmap(K, span, span, limit=float(K.max()), at=None if at is None else (at, at), name="Covariance")],
        equal_scales=True,
    )
