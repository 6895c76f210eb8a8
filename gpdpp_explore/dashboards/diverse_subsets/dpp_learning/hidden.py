"""Subsets from a kernel that the likelihood has to find."""

from dataclasses import replace

import numpy as np

from ....widgets.controls import NEW_DRAW, Control, Slider, Task
from ....widgets.marks import Points
from ....widgets.view import View
from . import evidence
from .evidence import HIDDEN_VARIANCE, MOST_SEEN, Settings


def view(s: Settings) -> View:
    place = np.log10([[s.hidden_lengthscale], [HIDDEN_VARIANCE]])
    truth = Points(place[0], place[1], 6, symbol="diamond", role="data", label="Hidden")
    main = evidence.landscape_figure(s, "The likelihood of each kernel", "Yours").plus(truth)
    side = [
        evidence.subset_figure(f"Subset {s.seen} of those seen", s.subsets[-1], "data"),
        evidence.own_draw_figure(s),
    ]
    caption = "Drag the orange point until its draws look like those seen, or press Fit."
    return View(main, side, caption, evidence.formula(s), evidence.numbers(s))


def controls(s: Settings) -> list[Control]:
    return [
        Task("Fit", evidence.fit),
        *evidence.sliders(s),
        Slider("Subsets seen", s.seen, lambda s, n: replace(s, seen=round(n)), 1, MOST_SEEN),
        Slider("Hidden ℓ", s.hidden_lengthscale, "hidden_lengthscale", 0.1, 0.6, live=False),
        NEW_DRAW,
    ]


def code(s: Settings) -> str:
    hidden = f"hidden, rng = dpp.DPP(kernels.RBF({s.hidden_lengthscale})(items)), np.random.default_rng({s.seed})"
    return evidence.code_after(s, f"{hidden}\nsubsets = [hidden.sample(rng=rng) for _ in range({s.seen})]")
