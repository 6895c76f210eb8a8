"""DPP sampling: points that keep their distance, and the algorithm that draws them."""

from dataclasses import replace

import numpy as np

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import forcing, repulsion, steps
from .settings import FORCING, REPULSION, STEPS, Settings, draw

DRAWS = 20


def close_pairs(s: Settings) -> list[str]:
    counts = [[len(repulsion.close_pairs(p)) for p in repulsion.both(replace(s, seed=seed))] for seed in range(DRAWS)]
    return [fixed(mean, 1) for mean in np.mean(counts, axis=0)]


def short(s: Settings) -> str:
    (ours, theirs), (before, _) = close_pairs(s), close_pairs(Settings())
    return f"Like independent ones: {ours} close pairs on average, against {theirs}. Before, the DPP had {before}."


def one_more(s: Settings) -> str:
    before, after = forcing.before_and_after(s)
    return f"By less: from {fixed(before.sum())} to {fixed(after.sum() + 1)}. Its hole takes away most of a point."


def sizes(s: Settings) -> str:
    counts = [len(draw(replace(s, seed=seed))[0]) for seed in range(DRAWS)]
    kept, fewest, most = len(draw(s)[0]), min(counts), max(counts)
    return f"After the coins: {kept} eigenvectors make as many points. Other draws had {fewest} to {most}."


EXPERIMENTS = (
    Experiment(
        "Make the lengthscale tiny. What do the DPP’s points look like?", lambda: Settings(lengthscale=0.02), short
    ),
    Experiment("Force one point in. Does the expected size grow by one?", lambda: Settings(FORCING, few=20), one_more),
    Experiment("When does the sampler know how many points it will draw?", lambda: Settings(STEPS), sizes),
)

LESSON = tabbed(Settings, {REPULSION: repulsion, FORCING: forcing, STEPS: steps}, EXPERIMENTS)
