"""Random features: draw frequencies from a kernel's spectrum, and a GP becomes linear regression."""

from dataclasses import replace

import numpy as np

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from ..._beside_exact import curves, exact
from . import bochner, network, posterior
from .settings import BOCHNER, NETWORK, POSTERIOR, Settings

DRAWS = 40


def four_times(s: Settings) -> str:
    squares = np.mean([bochner.drawn(replace(s, seed=seed))[2] ** 2 for seed in range(DRAWS)], axis=0)
    before, after = np.sqrt(squares[[s.frequencies // 4 - 1, s.frequencies - 1]])
    return f"It only halves. Over {DRAWS} draws it falls from {fixed(before, 3)} to {fixed(after, 3)}, as 1/√R does."


def heavy_tails(s: Settings) -> str:
    rough, smooth = (
        fixed(np.abs(bochner.drawn(t)[0][: s.frequencies]).max(), 1) for t in (s, replace(s, family="RBF"))
    )
    return f"Heavy tails. Its fastest wave, far off the plot, has ω = {rough}, against {smooth} for the RBF."


def starved(s: Settings) -> str:
    ours, truth = (fixed(f.sd[-1]) for f in (curves(s.model), exact(s.model)))
    return (
        f"No. The data pin down all {2 * s.frequencies} weights, and with them the whole curve. At x = 5 its standard "
        f"deviation is {ours}, where the exact GP says {truth}."
    )


EXPERIMENTS = (
    Experiment(
        "Go from 25 frequencies to 100. What happens to the kernel’s error?",
        lambda: Settings(frequencies=100),
        four_times,
    ),
    Experiment(
        "Matérn 1/2 has a sharp peak at r = 0. What must its spectrum have?",
        lambda: Settings(frequencies=100, family="Matérn 1/2"),
        heavy_tails,
    ),
    Experiment(
        "With four frequencies, does the band widen to the right of the data?",
        lambda: Settings(POSTERIOR, frequencies=4),
        starved,
    ),
)

LESSON = tabbed(Settings, {BOCHNER: bochner, POSTERIOR: posterior, NETWORK: network}, EXPERIMENTS)
