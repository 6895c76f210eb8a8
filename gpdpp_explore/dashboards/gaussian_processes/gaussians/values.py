"""Many values: a sample drawn against its index, with some values pinned."""

from dataclasses import replace
from decimal import Decimal, localcontext

import numpy as np
from scipy.linalg import toeplitz

from .... import gp
from ...._core.checks import Array
from ....gp.gaussian import ellipse, interval
from ....widgets.controls import NEW_DRAW, Button, Choice, Control, Play, Slider, Switch
from ....widgets.marks import Bars, Line, Mark, Points, Polygon, Samples
from ....widgets.view import Axis, Figure, Formula, Table, View, fixed
from ..._kernel_figures import matrix_figure
from .settings import Y_AXIS, Settings, pin, pin_handles, pin_next, pins

LECTURE_ROW = [1, 0.9, 0.8, 0.6, 0.4]
SAMPLES, DIGITS = 6, 60
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def uses_lecture_matrix(s: Settings) -> bool:
    return s.lecture_matrix and s.dimensions == len(LECTURE_ROW)


def first_row(s: Settings) -> Array:
    return np.array(LECTURE_ROW if uses_lecture_matrix(s) else [s.neighbours**gap**2 for gap in range(s.dimensions)])


def belief(s: Settings) -> gp.Gaussian:
    """One pin at a time, to 60 digits. Many close pins all but fix one another, and a float's 16 would not do."""
    with localcontext(prec=DIGITS):
        rho, gaps = Decimal(str(s.neighbours)), range(s.dimensions)
        row = map(Decimal, LECTURE_ROW) if uses_lecture_matrix(s) else (rho ** (gap**2) if gap else 1 for gap in gaps)
        covariance, mean = toeplitz([Decimal(1) * entry for entry in row]), np.zeros(s.dimensions, object)
        for index, value in zip(*pins(s), strict=True):
            gain = covariance[:, index - 1] / covariance[index - 1, index - 1]
            mean = mean + gain * (Decimal(value) - mean[index - 1])
            covariance = covariance - np.outer(gain, covariance[index - 1])
    rounded = covariance.astype(float)
    return gp.Gaussian(mean.astype(float), np.where(np.abs(rounded) > 1e-40, rounded, 0))


def watched(s: Settings) -> int:
    """The index whose numbers are shown: the first that is not pinned."""
    return int(min(np.setdiff1d(np.arange(1, s.dimensions + 1), pins(s)[0]), default=s.dimensions))


def index_figure(s: Settings, y: gp.Gaussian, draws: Array) -> Figure:
    index = np.arange(1.0, s.dimensions + 1)
    centred = draws - y.mean
    marks = [
        Bars(index, *interval(y), width=min(0.3, 0.025 * s.dimensions), hollow=True, label="95% interval"),
        Samples(index, y.mean, centred[0::2], centred[1::2], role="sample", label="Samples"),
        Line(index, y.mean, width=2, dashed=True, name=None),
        Points(index, y.mean, radius=4, label="Mean"),
        pin_handles(s),
    ]
    x_axis = Axis("Index i", 0.5, s.dimensions + 0.5, step=1)
    return Figure(f"Each line is one point in {s.dimensions} dimensions", x_axis, Y_AXIS, marks, click=pin)


def covariance_panel(s: Settings) -> Figure | Table:
    covariance, names = toeplitz(first_row(s)), [str(i + 1) for i in range(s.dimensions)]
    if s.dimensions > 5:
        return matrix_figure(covariance, Axis("Index i", 0.5, s.dimensions + 0.5), "Covariance Σ")
    cells = [[fixed(entry) for entry in row] for row in covariance]
    return Table(
        "Covariance Σ",
        names,
        names,
        cells,
        [(i - 1, j - 1, "data") for i in pins(s)[0] for j in pins(s)[0]],
        matrix=True,
    )


def plane_figure(s: Settings, draws: Array) -> Figure:
    pair = gp.Gaussian(0, toeplitz(first_row(s))).marginal([0, 1])
    marks: list[Mark] = [Polygon(*ellipse(pair, mass), name=f"{mass:.0%} of the prior") for mass in (0.95, 0.5)]
    marks.append(Points(draws[0::2, 0], draws[0::2, 1], radius=3.5, role="sample", name="Samples"))
    axes = Axis("y₁", -3.2, 3.2), Axis("y₂", -3.2, 3.2)
    return Figure("The samples’ first two values", *axes, marks, equal_scales=True)


def view(s: Settings) -> View:
    y, index = belief(s), watched(s)
    draws, name = y.sample(2 * SAMPLES, s.seed), f"y{index}".translate(SUBSCRIPTS)
    prior = "" if uses_lecture_matrix(s) else r"Σ_{ij} = [rho]^{(i − j)²} \quad "
    formula = Formula(
        prior + r"p(\text{free} | \text{pinned}) = 𝒩(B C^{−1} y, A − B C^{−1} B^{⊤})", {"rho": fixed(s.neighbours)}
    )
    numbers = {f"Mean of {name}": fixed(y.mean[index - 1]), "Its standard deviation": fixed(y.sd[index - 1])}
    caption = "Click to pin a value, drag it, or double-click to free it."
    return View(index_figure(s, y, draws), [covariance_panel(s), plane_figure(s, draws)], caption, formula, numbers)


def controls(s: Settings) -> list[Control]:
    def correlate(s: Settings, neighbours: float) -> Settings:
        return replace(s, neighbours=neighbours, lecture_matrix=False)

    lecture = [Switch("The lecture’s matrix", s.lecture_matrix, "lecture_matrix")] if s.dimensions == 5 else []
    return [
        Choice("Dimensions", str(s.dimensions), lambda s, n: replace(s, dimensions=int(n)), ["2", "5", "20"]),
        Slider("Correlation of neighbours", float(first_row(s)[1]), correlate, 0, 0.99, 0.01, "ρ"),
        *lecture,
        Play(),
        NEW_DRAW,
        Button("Pin another", pin_next),
        Button("Clear", lambda s: replace(s, pins=())),
    ]


def code(s: Settings) -> str:
    indices, values = pins(s)
    row = f'[Decimal("{s.neighbours}") ** gap**2 if gap else Decimal(1) for gap in range({s.dimensions})]'
    if uses_lecture_matrix(s):
        row = f"[Decimal(entry) for entry in {LECTURE_ROW}]"
    return f"""\
from decimal import Decimal, localcontext
import numpy as np
from scipy.linalg import toeplitz

# gp.Gaussian(0, covariance).condition(which, values) does this in floats, which many close pins would exhaust.
with localcontext(prec={DIGITS}):
    covariance, mean = toeplitz({row}), np.zeros({s.dimensions}, object)
    for i, value in zip({(indices - 1).tolist()}, {values.tolist()}):  # numbered from 0
        gain = covariance[:, i] / covariance[i, i]
        mean, covariance = mean + gain * (Decimal(value) - mean[i]), covariance - np.outer(gain, covariance[i])
print(f"Mean: {{float(mean[{watched(s) - 1}]):z.2f}}")
print(f"Its standard deviation: {{abs(float(covariance[{watched(s) - 1}, {watched(s) - 1}])) ** 0.5:.2f}}")
"""
