"""Kernels: what each assumes, how they combine, and the spectrum that says it all."""

from dataclasses import replace

from .... import gp, kernels
from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import composer, gallery, spectrum
from .settings import COMPOSER, GALLERY, SPECTRUM, TIMES, Settings


def roughness(s: Settings) -> str:
    rough, smooth = (gp.Gaussian(0, k([0, 0.01])).transform([[-1, 1]]).sd[0] for k in (s.tiles[s.tile], s.tiles[0]))
    return (
        f"Its profile has a corner at r = 0. Over a step of 0.01 its samples move by about {fixed(rough)}, "
        f"and those of the RBF by {fixed(smooth)}."
    )


def rbf_alone(s: Settings) -> str:
    alone, composed = composer.belief(s), composer.belief(Settings())
    return (
        f"It fits the points, but at x = 4.5 it forecasts {fixed(alone.mean([4.5])[0], 1)} where the sum has "
        f"{fixed(composed.mean([4.5])[0], 1)}. The log marginal likelihood prefers the sum too: "
        f"{fixed(composed.log_marginal_likelihood, 1)} against {fixed(alone.log_marginal_likelihood, 1)}."
    )


def product(s: Settings) -> str:
    near, far = composer.model(s).prior().variance([0, 5]) ** 0.5
    return (
        f"A wave whose size grows along a line: the prior’s standard deviation is {fixed(near)} at x = 0 and "
        f"{fixed(far)} at x = 5. A product is one part, so it does not split."
    )


def beats(s: Settings) -> str:
    profile = spectrum.kernel(s)([0], [0, 2.5, 5])[0]
    return (
        f"Beats. The two waves cancel at r = 2.5, where the correlation is {fixed(profile[1] / profile[0])}, and agree "
        f"again at r = 5, where it is {fixed(profile[2] / profile[0])}."
    )


EXPERIMENTS = (
    Experiment(
        "Matérn 1/2 has the same lengthscale and variance as the RBF. What makes it so rough?",
        lambda: Settings(tile=3),
        roughness,
    ),
    Experiment(
        "One well-fitted RBF can follow a wave on a slope too. So why build Linear + Periodic?",
        lambda: composer.fit(Settings(COMPOSER, terms=(kernels.RBF(0.6),), signs=(), term=0)),
        rbf_alone,
    ),
    Experiment(
        "Multiply Linear and Periodic rather than add them. What do the functions look like?",
        lambda: replace(Settings(COMPOSER), signs=(TIMES,), points=((2.5, 1.2),)),
        product,
    ),
    Experiment(
        "Put two narrow peaks side by side in the spectrum. What do you get?",
        lambda: Settings(SPECTRUM, peaks=((1.0, 2.5, 0.015), (1.2, 2.5, 0.015))),
        beats,
    ),
)

LESSON = tabbed(Settings, {GALLERY: gallery, COMPOSER: composer, SPECTRUM: spectrum}, EXPERIMENTS)
