"""Deep kernels: a network bends the inputs, and the marginal likelihood trains it."""

from dataclasses import replace

import numpy as np

from ....widgets.lesson import Background, Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import angles, curve, overfitting
from .training import DIGITS, OVERFIT, STEP, Settings, digits, question, train


def stretched(s: Settings) -> str:
    ours, plain = (fixed(curve.true_error(s, model)) for model in (s.model, s.plain))
    moves = np.abs(np.diff(s.network([-4.5, -0.5, 0.5, 4.5])[:, 0]))
    return (
        f"At the jump: {moves[1] / moves.sum():.0%} of the change in h lies within half a unit of it. "
        f"The test error is {ours}, against the plain RBF’s {plain}."
    )


def sorted_by_angle(s: Settings) -> str:
    correlation = np.corrcoef(angles.features(s)[:, 0], digits()[1][angles.TEST])[0, 1]
    return (
        f"By angle: the first feature’s correlation with it is {fixed(correlation)}. The test error is "
        f"{fixed(angles.true_error(s.model), 1)}°, against {fixed(angles.true_error(s.plain), 1)}°."
    )


def overfitted(s: Settings) -> str:
    _, evidence, errors = overfitting.history(s)
    best = errors.argmin()
    return (
        f"No. log p(y) rises from {fixed(evidence[best], 1)} to {fixed(evidence[-1], 1)}, while the test error goes "
        f"from {fixed(errors[best])} to {fixed(errors[-1])}. It integrates out f, but not the weights."
    )


EXPERIMENTS = (
    Experiment("To fit a step with a smooth kernel, where must h stretch the inputs?", Settings, stretched),
    Experiment(
        "Will the features sort the digits by angle, or by which digit they are?",
        lambda: Settings(DIGITS),
        sorted_by_angle,
    ),
    Experiment(
        "Does the marginal likelihood keep a deep kernel from overfitting?", lambda: Settings(OVERFIT), overfitted
    ),
)

LESSON = replace(
    tabbed(Settings, {STEP: curve, DIGITS: angles, OVERFIT: overfitting}, EXPERIMENTS),
    background=Background(question, train, answer="run"),
)
