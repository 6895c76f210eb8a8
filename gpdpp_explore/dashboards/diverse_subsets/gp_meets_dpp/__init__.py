"""GP meets DPP: one kernel, and a variance that is a ratio of determinants."""

from dataclasses import replace

import numpy as np

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from ..._beside_exact import GRID
from . import inducing, measuring
from .settings import DRAWN, GREEDY, INDUCING, MEASURING, RANDOM, Settings

DRAWS = 50


def planned(count: int) -> Settings:
    s = Settings(lengthscale=1.0, measured=())
    for _ in range(count):
        s = measuring.measure(s, measuring.least_sure(s))
    return s


def spread(s: Settings) -> str:
    inputs = np.random.default_rng(0).uniform(-5, 5, (DRAWS, len(s.measured)))
    ours, *theirs = (
        measuring.posterior(replace(s, measured=tuple(x))).variance(GRID).max() for x in (s.measured, *inputs)
    )
    return (
        f"From end to end, nearly evenly. The largest variance left is {fixed(ours)}, "
        f"where as many random inputs leave {fixed(np.mean(theirs))} on average."
    )


def again(s: Settings) -> str:
    gain = fixed(measuring.gains(s, np.array([0.55]))[0], 4)
    return f"Its gain is only {gain}. The GP already knows f there, and the DPP sees no new volume."


def against_chance(s: Settings) -> str:
    random, drawn = (
        fixed(sum(inducing.missed(replace(s, seed=i), way) for i in range(DRAWS)) / DRAWS, 1) for way in (RANDOM, DRAWN)
    )
    return (
        f"Much better. On average tr(K − Q) is {random} for random points and {drawn} for a k-DPP’s. "
        f"The greedy mode’s is {fixed(inducing.missed(s, GREEDY), 1)}."
    )


EXPERIMENTS = (
    Experiment("Let greedy place nine measurements. Where do they go?", lambda: planned(9), spread),
    Experiment("There is a measurement at 0.5. What would one at 0.55 add?", Settings, again),
    Experiment(
        "Are a DPP’s inducing points better than random ones?", lambda: Settings(INDUCING, way=RANDOM), against_chance
    ),
)

LESSON = tabbed(Settings, {MEASURING: measuring, INDUCING: inducing}, EXPERIMENTS)
