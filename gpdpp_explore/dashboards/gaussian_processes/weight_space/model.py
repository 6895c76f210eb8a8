"""The weight-space lesson's settings, and the models that they stand for."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from .... import gp
from ...._core.checks import Array
from ....gp.gaussian import interval
from ....gp.model import NOISE
from ....widgets.controls import NEW_DRAW, Button, Control, Keep, Play, Slider
from ....widgets.fields import Flag, Number, OneOf, Seed, Whole
from ....widgets.marks import Band, Line, Mark, Points, Samples
from ....widgets.view import Axis, Figure
from ..._points import Point, PointEditor, as_code

TABS = LINE, BASES, GRAPH = ("A line", "More bases", "Graphical model")
POLYNOMIAL, BUMPS = "Polynomial", "Bumps"
X_AXIS, Y_AXIS = Axis("Input x", -2, 2), Axis("Output y", -3.5, 3.5)
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 161)
POINTS = PointEditor(X_AXIS, Y_AXIS, most=100)
SAMPLES = 8


@dataclass(frozen=True)
class Settings:
    tab: Annotated[str, OneOf(TABS)] = LINE
    line_points: Annotated[tuple[Point, ...], POINTS.field()] = ((0.6, 1.1), (-0.3, -0.1), (1.3, 1.0))
    curve_points: Annotated[tuple[Point, ...], POINTS.field()] = (
        (-1.6, -0.9),
        (-1.2, 0.5),
        (-0.8, 1.3),
        (-0.3, 0.1),
        (0.1, -1.0),
        (0.5, -0.4),
        (1.1, 1.2),
    )
    line_noise: Annotated[float, Number(0.02, 2)] = 0.5
    curve_noise: Annotated[float, Number(0.02, 2)] = 0.2
    spread: Annotated[float, Number(0.1, 10)] = 1.0  # the prior's standard deviation for each weight
    basis: Annotated[str, OneOf([POLYNOMIAL, BUMPS])] = BUMPS
    degree: Annotated[int, Whole(0, 9)] = 5
    bumps: Annotated[int, Whole(1, 60)] = 9
    lengthscale: Annotated[float, Number(0.1, 2)] = 0.4
    integrated: Flag = False
    probe: Annotated[float, Number(-2, 2)] = 1.7
    tried: Point | None = None  # the weights under the pointer
    seed: Seed = 0

    @property
    def noise(self) -> float:
        return self.line_noise if self.tab == LINE else self.curve_noise

    @property
    def editor(self) -> PointEditor:
        return replace(POINTS, name="line_points" if self.tab == LINE else "curve_points")


def features(s: Settings, x: Array) -> Array:
    if s.tab == LINE or s.basis == POLYNOMIAL:
        return gp.bases.polynomials(x, 1 if s.tab == LINE else s.degree)
    return gp.bases.bumps(x, s.bumps, s.lengthscale, X_AXIS.low, X_AXIS.high)


def prior(s: Settings) -> gp.Gaussian:
    return gp.Gaussian(0, s.spread**2 * np.eye(features(s, GRID[:1]).shape[1]))


def posterior(s: Settings) -> gp.Gaussian:
    x, y = s.editor.columns(s)
    return prior(s).observe(features(s, x), y, s.noise)


def least_squares(s: Settings) -> Array | None:
    """The weights that fit best; the smallest of them, if several do."""
    x, y = s.editor.columns(s)
    return np.asarray(np.linalg.lstsq(features(s, x), y)[0], float) if len(x) else None


def functions_figure(s: Settings, weights: gp.Gaussian, *extra: Mark) -> Figure:
    basis = features(s, GRID)
    f = weights.transform(basis)
    draws = (weights.sample(2 * SAMPLES, s.seed) - weights.mean) @ basis.T
    shown = SAMPLES if s.tab == LINE else 3
    marks: list[Mark] = [
        Band(GRID, *interval(f), label="95% band for f"),
        Samples(GRID, f.mean, draws[0::2][:shown], draws[1::2][:shown], role="sample", label="Samples"),
        Line(GRID, f.mean, width=3, keep=True, label="Bayesian average"),
    ]
    if (best := least_squares(s)) is not None:
        marks.append(Line(GRID, basis @ best, dashed=True, role="rival", label="Least squares"))
    marks += [*extra, s.editor.handles(s).unlisted()]
    return Figure("Prior" if best is None else "Posterior", X_AXIS, Y_AXIS, marks, click=s.editor.add)


def small_figure(s: Settings, weights: gp.Gaussian) -> Figure:
    f = weights.transform(features(s, GRID))
    marks = [
        Band(GRID, *interval(f), name="95% band for f"),
        Line(GRID, f.mean, name="Mean"),
        Points(*s.editor.columns(s), role="data", name="Your points"),
    ]
    return Figure("Posterior, with its 95% band for f", X_AXIS, Y_AXIS, marks)


def add_point(s: Settings) -> Settings:
    """A reading, at a random input, of a function that the posterior finds plausible."""
    rng = np.random.default_rng([s.seed, len(s.editor.columns(s)[0])])
    x = rng.uniform(-1.8, 1.8, 1)
    y = posterior(s).transform(features(s, x)).sample(1, rng)[0, 0] + s.noise * rng.standard_normal()
    return s.editor.add(s, float(x[0]), float(y))


def shared_controls(s: Settings) -> list[Control]:
    return [
        Slider(NOISE.word, s.noise, "line_noise" if s.tab == LINE else "curve_noise", 0.02, 2, symbol=NOISE.symbol),
        Slider("Prior spread", s.spread, "spread", 0.1, 10, symbol="σ_w"),
        Button("Add a point", add_point),
        s.editor.clear_button(),
        Play(),
        NEW_DRAW,
        Keep(place="more"),
    ]


def setup_code(s: Settings) -> str:
    call = f"bumps(x, {s.bumps}, lengthscale={s.lengthscale}, low=-2, high=2)"
    if s.tab == LINE or s.basis == POLYNOMIAL:
        call = f"polynomials(x, degree={1 if s.tab == LINE else s.degree})"
    return f"""\
import numpy as np
from gpdpp_explore import gp

def phi(x):
    return gp.bases.{call}

{as_code(*s.editor.columns(s))}prior = gp.Gaussian(mean=0, covariance={s.spread}**2 * np.eye({len(prior(s).mean)}))
weights = prior.observe(phi(x), y, noise={s.noise})
"""
