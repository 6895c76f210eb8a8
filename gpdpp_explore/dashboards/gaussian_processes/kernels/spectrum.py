"""A spectral mixture: draw the spectrum, and get the kernel."""

from dataclasses import replace
from functools import partial

import numpy as np

from .... import gp, kernels
from ....widgets.controls import NEW_DRAW, Button, Choice, Control, Keep, Slider
from ....widgets.marks import Band, Handles, Line
from ....widgets.view import Axis, Figure, Formula, View, ceiling, fixed, number
from ..._kernel_figures import GRID, X_AXIS, profile_figure
from .settings import FREQUENCY, HEIGHT, WIDTH, Settings

FREQUENCIES = np.linspace(0, 1.6, 641)
NAMES = ("1", "2", "3", "4")


def kernel(s: Settings) -> kernels.SpectralMixture:
    return kernels.SpectralMixture.from_peaks(*np.transpose(s.peaks))


def move(s: Settings, index: int, frequency: float, height: float) -> Settings:
    peak = FREQUENCY.clip(round(frequency, 2)), HEIGHT.clip(round(height, 2)), s.peaks[index][2]
    return replace(s, peaks=(*s.peaks[:index], peak, *s.peaks[index + 1 :]), peak=index)


def add(s: Settings, frequency: float, height: float) -> Settings:
    """Once there is no room for another, the chosen peak goes there."""
    if len(s.peaks) < len(NAMES):
        s = replace(s, peaks=(*s.peaks, s.peaks[s.peak]), peak=len(s.peaks))
    return move(s, s.peak, frequency, height)


def remove(s: Settings, index: int) -> Settings:
    return replace(s, peaks=s.peaks[:index] + s.peaks[index + 1 :] or s.peaks, peak=0)


def set_number(position: int, s: Settings, value: float) -> Settings:
    peaks = np.array(s.peaks)
    peaks[s.peak, position] = value
    return replace(s, peaks=tuple(map(tuple, peaks.tolist())))


def view(s: Settings) -> View:
    k, (frequency, height, _) = kernel(s), np.transpose(s.peaks)
    density = k.spectrum(FREQUENCIES)
    chosen = kernels.SpectralMixture.from_peaks(*s.peaks[s.peak])
    marks = [
        Band(FREQUENCIES, 0 * density, chosen.spectrum(FREQUENCIES), role="focus", label=f"Peak {NAMES[s.peak]}"),
        Line(FREQUENCIES, density, width=3, keep=True, label="All peaks"),
        Handles(frequency, height, NAMES[: len(s.peaks)], move, remove, shape="letter", role="data", name="Peaks"),
    ]
    x_axis = Axis("Frequency ξ, in cycles for each unit of x", 0, FREQUENCIES[-1])
    y_axis = Axis("Spectral density S(ξ)", 0, max(3.3, ceiling(density.max()) * (density.max() > 3.3)))
    main = Figure("Spectrum: how much of each frequency the functions hold", x_axis, y_axis, marks, click=add)

    variance = k.diag([0])[0]
    draws, reach = gp.GaussianProcess(k).sample(GRID, 2, s.seed), ceiling(3 * variance**0.5)
    curves = [Line(GRID, draws[i], width, role="sample", name=f"Sample {i + 1}") for i, width in enumerate((2, 0.9))]
    side = [profile_figure(k), Figure("Two samples", X_AXIS, Axis("f(x)", -reach, reach), curves)]
    formula = Formula(
        r"k(r) = ∫ S(ξ) cos(2πξr) \text{d}ξ \quad \text{this peak gives} [variance] "
        r"exp(−\frac{r^{2}}{2 · [lengthscale]^{2}}) cos \frac{2πr}{[period]}",
        {name: number(value) for name, value in chosen.parameters.items()},
    )
    caption = "Drag a peak, click to add one, or double-click to remove it."
    return View(main, side, caption, formula, {"Variance k(0)": fixed(variance, 3)})


def controls(s: Settings) -> list[Control]:
    sliders = (
        Slider(axis.title, s.peaks[s.peak][position], partial(set_number, position), axis.low, axis.high, step)
        for position, (axis, step) in enumerate([(FREQUENCY, 0.01), (HEIGHT, 0.01), (WIDTH, None)])
    )
    return [
        Choice("Peak", NAMES[s.peak], lambda s, name: replace(s, peak=NAMES.index(name)), NAMES[: len(s.peaks)]),
        *sliders,
        Button("Add a peak", lambda s: add(s, 0.35 * len(s.peaks) + 0.3, 0.8)),
        NEW_DRAW,
        Keep(),
    ]


def code(s: Settings) -> str:
    frequency, height, width = np.transpose(s.peaks).tolist()
    return f"""\
import numpy as np
from gpdpp_explore import gp, kernels

kernel = kernels.SpectralMixture.from_peaks(frequency={frequency}, height={height}, width={width})
spectrum = kernel.spectrum(np.linspace(0, 1.6, 641))
samples = gp.GaussianProcess(kernel).sample(np.linspace(-5, 5, 300), 2, rng={s.seed})
print(f"Variance k(0): {{kernel.diag([0])[0]:.3f}}")
"""
