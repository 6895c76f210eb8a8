"""Condition on some points, and see what that does to every other cell."""

from dataclasses import replace

import numpy as np

from ...._core.checks import Array
from ....widgets.controls import Button, Control
from ....widgets.marks import Band, Line, Mark, Points, Rule
from ....widgets.stacking import stackable
from ....widgets.view import Axis, Figure, Formula, Notes, View, ceiling, fixed
from .._plane import nearest, titled_square
from .settings import (
    AXIS,
    CELLS,
    MOST_FORCED,
    PAIR_AXES,
    PARTING,
    RIGHT,
    SIDE,
    Settings,
    cell_sheet,
    field,
    model_code,
    sliders,
)

NOTES = Notes(
    "The hole",
    [
        "A cell near a forced point is much like it, and would add little volume.",
        "No cell ever becomes likelier. A DPP can only repel.",
        "Cells on the rim have fewer rivals, so they start out likelier.",
    ],
)


def before_and_after(s: Settings) -> tuple[Array, Array]:
    """The probability of each cell that is not forced."""
    after = s.model.inclusion_given(np.array(s.forced, np.intp))
    after[list(s.forced)] = 0
    return s.model.inclusion_given(np.zeros(0, np.intp)), after


def toggle(s: Settings, x: float, y: float) -> Settings:
    x -= RIGHT * (x > RIGHT - 0.05)
    clicked = nearest(CELLS, x, y)
    hit = [cell for cell in s.forced if cell == clicked or np.hypot(*(CELLS[cell] - [x, y])) < 0.05]
    if hit:
        return replace(s, forced=tuple(cell for cell in s.forced if cell != hit[0]))
    if len(s.forced) == MOST_FORCED:
        raise ValueError(f"This page forces at most {MOST_FORCED} points. Click one to free it.")
    return replace(s, forced=(*s.forced, clicked))


def view(s: Settings) -> View:
    (before, after), forced = before_and_after(s), CELLS[list(s.forced)]
    limit, row = ceiling(float(np.median(before))) * 1.25, s.forced[-1] % SIDE if s.forced else SIDE // 2
    marks: list[Mark] = [
        field(before, limit),
        field(after, limit, RIGHT),
        *titled_square(0, "Before"),
        *titled_square(RIGHT, "Given the forced points"),
        Points(forced[:, 0] + RIGHT, forced[:, 1], 6, role="focus", label="Forced in"),
    ]
    cut = [
        Band(AXIS, 0 * AXIS, after[row::SIDE], name=None),
        Line(AXIS, after[row::SIDE], name="Given the forced points"),
        Line(AXIS, before[row::SIDE], 2, dashed=True, role="muted", label="Before"),
        *(Rule(x=x, role="focus", name="Forced in") for x in forced[-1:, 0]),
    ]
    section = Figure("Along one row", Axis("Across", 0, 1), Axis("P(i ∈ Y)", 0, ceiling(before.max())), cut)
    formula = Formula(r"P(i ∈ Y | A ⊆ Y) = K̃_{ii} − K̃_{iA} K̃_{AA}^{−1} K̃_{Ai} \quad K̃ = L (L + I)^{−1}")
    numbers = {
        "Expected size": fixed(before.sum(), 1),
        "Given the points": fixed(after.sum() + len(s.forced), 1),
    }
    columns = cell_sheet({"Before": before, "Given the forced points": after + np.isin(range(len(CELLS)), s.forced)})
    figure = Figure(
        "Each cell’s chance of being in the draw", *PAIR_AXES, marks, True, click=toggle, sheet=lambda: columns
    )
    main = stackable(figure, PARTING)
    return View(main, [section, NOTES], "Click to force a point in, and again to free it.", formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [*sliders(s), Button("Clear", lambda s: replace(s, forced=()))]


def code(s: Settings) -> str:
    return f"""{model_code(s)}given = d.condition(include={list(s.forced)})
picture = given.inclusion_probabilities().reshape({SIDE}, {SIDE})
print(f"Given the points: {{given.expected_size():.1f}}")
"""
