"""Hundreds of weights for a few noisy points."""

from functools import lru_cache

import numpy as np

from ...._core.checks import Array
from ....widgets.marks import Line, Points, Rule
from ....widgets.view import Axis, Figure, View, ceiling
from . import curve
from .curve import code as code
from .training import Settings
from .training import controls as controls

_error = lru_cache(maxsize=128)(lambda model, tab: curve.true_error(Settings(tab), model))


def history(s: Settings) -> tuple[Array, Array, Array]:
    """Every fifth step, with its log marginal likelihood and its test error."""
    steps = s.steps[::5]
    rows = [(step.iteration, step.log_marginal_likelihood, _error(step.model, s.tab)) for step in steps]
    numbers, evidence, errors = np.reshape(rows, (-1, 3)).T
    return numbers, evidence, errors


def view(s: Settings) -> View:
    (numbers, evidence, errors), now = history(s), Rule(x=s.shown, role="focus", name="The step shown")
    steps, plain = Axis("Training step", 0, 200), curve.true_error(s, s.plain)
    top = Axis("log p(y)", -25, ceiling(evidence.max(initial=10)))
    error_marks = [
        Line(numbers, errors, name="Deep kernel"),
        Line([0, 200], [plain] * 2, 2, True, role="rival", name="Plain RBF"),
        now,
    ]
    side = [
        Figure("What training sees", steps, top, [Line(numbers, evidence, name="log p(y)"), now]),
        Figure("What matters", steps, Axis("Test error", 0, ceiling(errors.max(initial=0.4))), error_marks),
    ]
    x, y = s.task.xy
    main = curve.fit_figure(s).plus(Points(x, y, 4, role="data", name="Data"))
    caption = "With little decay the network explains the noise. Go back through the steps, or raise the decay."
    return View(main, side, caption, curve.formula(s), curve.numbers(s))
