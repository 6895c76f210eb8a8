"""The softmax extension's ascent and rounding, on the first tab's items."""

from dataclasses import replace

import numpy as np

from .... import dpp
from ...._core.checks import Array, Indices
from ....dpp.softmax import dense_extension, steepest_path
from ....widgets.controls import Button, Control
from ....widgets.marks import Line, Mark, Points, Role, Rule, Texts
from ....widgets.view import Axis, Figure, Formula, View, fixed
from .items import AXES, EDITOR, Settings, model_code, sliders, spelled, standings

STEPS = 60


def climb(s: Settings) -> tuple[Array, Indices]:
    path = steepest_path(s.model.L, np.random.default_rng(s.seed).uniform(0.1, 0.9, len(s.points)), STEPS)
    return path, np.flatnonzero(path[-1] > 0.5)


def view(s: Settings) -> View:
    (path, chosen), (x, y), steps = climb(s), EDITOR.columns(s), np.arange(STEPS + 1.0)
    marks: list[Mark] = [Rule(y=0.5, role="muted")]
    # Neighbouring names take turns in three columns, so that they do not overprint.
    for rank, item in enumerate(path[0].argsort()):
        is_in, track = item in chosen, path[:, item]
        role: Role = "model" if is_in else "muted"
        marks += [
            Line(
                steps, track, 2.5 if is_in else 1.8, not is_in, role=role, label=f"Rounded {'in' if is_in else 'out'}"
            ),
            Texts([0], track[:1], [s.names[item]], shift=(-10 - 13 * (rank % 3), 0), role=role),
        ]
    marks.append(Texts([STEPS], [1], [spelled(s, chosen)], shift=(0, 13), anchor="end"))
    axes = Axis("Step", -5, STEPS), Axis("Chance yᵢ", -0.05, 1.1)
    main = Figure("Every item’s y, as F is climbed", *axes, marks, least_width=600)
    plane = [Points(x[chosen], y[chosen], 11, faint=True), Texts(x, y, list(s.names), role="data")]
    table = standings(s, {"Greedy": dpp.greedy_mode(s.model), "This ascent": chosen})
    formula = Formula(r"∇F = diag((L − I) M^{−1}) \quad M = diag(y) (L − I) + I")
    first, last = dense_extension(s.model.L, path[[0, -1]])
    numbers = {"F at the start": fixed(first), "At the end": fixed(last)}
    caption = "Each y drifts to 0 or 1. Another start may find another summit, so the library tries ten."
    side = Figure("The rounded subset", replace(AXES[0], title=""), replace(AXES[1], title=""), plane, True)
    return View(main, [side, table], caption, formula, numbers)


def controls(s: Settings) -> list[Control]:
    return [*sliders(s), Button("New start", lambda s: replace(s, seed=s.seed + 1))]


def code(s: Settings) -> str:
    return model_code(s) + "best_of_ten = dpp.softmax_mode(d)\n"
