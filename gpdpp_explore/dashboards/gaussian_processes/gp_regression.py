"""GP regression: the student's own points, a kernel, and the functions that agree with both."""

from dataclasses import dataclass, replace

import numpy as np

from ... import gp, kernels
from ..._core.checks import Array
from ...gp.model import NOISE
from ...widgets.controls import Button, Choice, Control, Keep, Play, Slider, Switch
from ...widgets.lesson import Experiment, Lesson
from ...widgets.marks import Band, Handles, Heatmap, Line, Mark, Points, Rule, Samples
from ...widgets.view import Axis, Figure, View, ceiling, fixed
from .._kernel_menu import MENU, kernel_formula, kernel_sliders, name_of, switch_kernel

X_AXIS, Y_AXIS = Axis("Input x", -5, 5), Axis("Output y", -3.5, 3.5)
X_EXTENT, Y_SPREAD = 10.0, 1.0
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 300)
CELLS = 100
CELL_CENTRES = X_AXIS.low + (np.arange(CELLS) + 0.5) * X_EXTENT / CELLS
MOST_POINTS = 200
SMOOTHNESS = {"1/2": 0.5, "3/2": 1.5, "5/2": 2.5}

Point = tuple[float, float]


@dataclass(frozen=True)
class Settings:
    kernel: kernels.Kernel = MENU["RBF"].start
    noise: float = 0.1
    points: tuple[Point, ...] = (
        (-4.0, -0.6),
        (-3.1, 0.9),
        (-2.2, 1.3),
        (-0.6, -1.1),
        (0.1, -0.5),
        (2.4, 1.0),
    )
    ignore_points: bool = False
    matrix: str = "Prior"
    noisy_band: bool = False
    samples: int = 5
    seed: int = 0
    cell: tuple[int, int] | None = None  # the row and column under the pointer


def seen(s: Settings) -> tuple[Point, ...]:
    return () if s.ignore_points else s.points


def belief(s: Settings) -> gp.Posterior:
    model = gp.GaussianProcess(s.kernel, s.noise)
    return model.condition(*np.transpose(s.points)) if seen(s) else model.prior()


def placed(x: float, y: float) -> Point:
    return round(min(max(x, X_AXIS.low), X_AXIS.high), 2), round(min(max(y, Y_AXIS.low), Y_AXIS.high), 2)


def add_point(s: Settings, x: float, y: float) -> Settings:
    if len(s.points) >= MOST_POINTS:
        raise ValueError(f"This page holds {MOST_POINTS} points. Remove one first, or use the library for more.")
    return replace(s, points=(*s.points, placed(x, y)), ignore_points=False)


def add_where_least_sure(s: Settings) -> Settings:
    f, inner = belief(replace(s, ignore_points=False)), CELL_CENTRES[3:-3]
    x = inner[f.variance(inner).argmax()]
    return add_point(s, float(x), float(f.sample(GRID, 1, s.seed)[0, np.searchsorted(GRID, x)]))


def move_point(s: Settings, index: int, x: float, y: float) -> Settings:
    return replace(s, points=(*s.points[:index], placed(x, y), *s.points[index + 1 :]))


def remove_point(s: Settings, index: int) -> Settings:
    return replace(s, points=s.points[:index] + s.points[index + 1 :])


def point_at_cell(s: Settings, point: Point | None) -> Settings:
    if point is None:
        return replace(s, cell=None)
    column, row = (int(np.abs(CELL_CENTRES - coordinate).argmin()) for coordinate in point)
    return replace(s, cell=(row, column))


def functions_figure(s: Settings, f: gp.Posterior) -> Figure:
    mean = f.mean(GRID)
    draws = f.sample(GRID, 2 * s.samples, s.seed) - mean
    marks: list[Mark] = [
        Band(GRID, *f.band(GRID, s.noisy_band), label=f"95% band for {'y' if s.noisy_band else 'f'}"),
        Samples(GRID, mean, draws[0::2], draws[1::2], role="sample", label="Samples" if s.samples else ""),
        Line(GRID, mean, width=3, keep=True, label="Mean"),
    ]
    if s.cell:
        x2, x = CELL_CENTRES[list(s.cell)]
        marks += [Rule(x=x, text="x", role="focus"), Rule(x=x2, text="x′" if x != x2 else "", role="focus")]
    x, y = np.reshape(s.points, (-1, 2)).T
    names = [f"Point {number + 1}" for number in range(len(x))]
    handles = Handles(x, y, names, move_point, remove_point, role="data", label="Your points" if s.points else "")
    marks.append(replace(handles, role="muted", label="Ignored points") if s.ignore_points else handles)
    title = "Posterior: given your points" if seen(s) else "Prior: before any data"
    return Figure(title, X_AXIS, Y_AXIS, marks, click=add_point)


def profile_figure(s: Settings) -> Figure:
    """The kernel between every x and one x′: that of the cell under the pointer, or else a plain choice."""
    x2 = CELL_CENTRES[s.cell[0]] if s.cell else 0.0 if s.kernel.stationary else 2.0
    profile = s.kernel(GRID, [x2])[:, 0]
    marks: list[Mark] = [Band(GRID, 0 * profile, profile), Line(GRID, profile)]
    if s.cell:
        x = CELL_CENTRES[[s.cell[1]]]
        marks += [
            Rule(x=x2, text="x′", role="focus"),
            Points(x, s.kernel(x, [x2])[0], radius=5, role="focus"),
        ]
    top = ceiling(float(np.abs(profile).max()))
    y_axis = Axis("k(x, x′)", -0.05 * top if s.kernel.stationary else -top, top)
    return Figure(f"Kernel profile, for x′ = {fixed(x2, 1)}", X_AXIS, y_axis, marks)


def matrix_figure(s: Settings, K: Array) -> Figure:
    span = (X_AXIS.low, X_AXIS.high)
    marks: list[Mark] = [Heatmap(K, span, span, limit=float(K.max()))]
    if s.cell:
        x2, x = CELL_CENTRES[list(s.cell)]
        marks += [Rule(x=x, role="focus"), Rule(y=x2, role="focus")]
    rows = Axis("Input x′", X_AXIS.high, X_AXIS.low)
    return Figure("Covariance", X_AXIS, rows, marks, equal_scales=True, hover=point_at_cell)


def view(s: Settings) -> View:
    f = belief(s)
    main = functions_figure(s, f)
    K = f.covariance(CELL_CENTRES) if s.matrix == "Posterior" else s.kernel(CELL_CENTRES)
    caption = "Click to add a point, drag it, or double-click to remove it."
    if s.cell:
        x2, x = (fixed(value, 1) for value in CELL_CENTRES[list(s.cell)])
        caption = f"{s.matrix} covariance of f({x}) and f({x2}): {fixed(K[s.cell], 3)}"
    evidence = fixed(f.log_marginal_likelihood) if seen(s) else "no data"
    numbers = {"Points": str(len(s.points)), "Log marginal likelihood": evidence}
    return View(main, [profile_figure(s), matrix_figure(s, K)], caption, kernel_formula(s.kernel), numbers)


def controls(s: Settings) -> list[Control]:
    def choose(s: Settings, name: str) -> Settings:
        return replace(s, kernel=switch_kernel(s.kernel, name, X_EXTENT, Y_SPREAD))

    def roughen(s: Settings, nu: str) -> Settings:
        return replace(s, kernel=s.kernel.replace(nu=SMOOTHNESS[nu]))

    smoothness = []
    if isinstance(s.kernel, kernels.Matern):
        smoothness.append(Choice("Smoothness ν", f"{2 * s.kernel.nu:g}/2", roughen, list(SMOOTHNESS)))
    return [
        Choice("Kernel", name_of(s.kernel), choose, list(MENU), place="top"),
        *kernel_sliders(s.kernel, lambda s, kernel: replace(s, kernel=kernel), X_EXTENT, Y_SPREAD),
        *smoothness,
        Slider(NOISE.word, s.noise, "noise", *NOISE.range(X_EXTENT, Y_SPREAD), symbol=NOISE.symbol),
        Choice("Covariance matrix", s.matrix, "matrix", ["Prior", "Posterior"], place="side"),
        Play(),
        Button("New draw", lambda s: replace(s, seed=s.seed + 1)),
        Keep(),
        Button("Clear", lambda s: replace(s, points=())),
        Slider("Samples", s.samples, "samples", 0, 12, step=1, place="more"),
        Switch("Band for y, with noise", s.noisy_band, "noisy_band", place="more"),
        Switch("Ignore the points", s.ignore_points, "ignore_points", place="more"),
        Button("Add a point where the band is widest", add_where_least_sure, place="more"),
    ]


def code(s: Settings) -> str:
    setup = f"""\
import numpy as np
from gpdpp_explore import gp, kernels

model = gp.GaussianProcess(kernels.{s.kernel!r}, noise={s.noise})
grid = np.linspace(-5, 5, 300)
"""
    if not seen(s):
        return setup + f"samples = model.sample(grid, {2 * s.samples}, rng={s.seed})[::2]\n"
    x, y = zip(*s.points, strict=True)
    return f"""{setup}x = {list(x)}
y = {list(y)}
posterior = model.condition(x, y)
mean, (lower, upper) = posterior.mean(grid), posterior.band(grid, noisy={s.noisy_band})
samples = posterior.sample(grid, {2 * s.samples}, rng={s.seed})[::2]
print(f"Log marginal likelihood: {{model.log_marginal_likelihood(x, y):.2f}}")
"""


# Two turns of a wave with period 2, all in the left half.
WAVE = tuple((x / 10, round(1.3 * float(np.sin(np.pi * x / 10)), 2)) for x in range(-48, -7, 4))


def on_wave(kernel: kernels.Kernel) -> Settings:
    return Settings(kernel=kernel, points=WAVE)


def at(s: Settings, x: float) -> tuple[str, str]:
    """The posterior mean and standard deviation at x, as text."""
    f, where = belief(s), np.array([x])
    return fixed(f.mean(where)[0]), fixed(np.sqrt(f.variance(where)[0]))


EXPERIMENTS = (
    Experiment(
        "The points trace a wave, then stop. Does an RBF kernel carry the wave on to the right?",
        lambda: on_wave(kernels.RBF(lengthscale=0.6)),
        lambda s: (
            "No. RBF links only nearby inputs, so the prior returns: at x = 4.5 the mean is {} "
            "and the standard deviation {}.".format(*at(s, 4.5))
        ),
    ),
    Experiment(
        "Now a periodic kernel with the wave’s period. How sure is it, far from every point?",
        lambda: on_wave(kernels.Periodic(lengthscale=1.5, period=2)),
        lambda s: (
            "As sure as among the points, since a period away counts as no distance: at x = 4.5 "
            "the mean is {} and the standard deviation {}.".format(*at(s, 4.5))
        ),
    ),
    Experiment(
        "Local periodic is the product of those two. Which of them does it follow?",
        lambda: on_wave(kernels.LocalPeriodic(lengthscale=1.5, period=2, decay=3)),
        lambda s: (
            f"Both: the wave goes on, but fades. Its crest is {at(s, 0.5)[0]} at x = 0.5 and "
            f"{at(s, 4.5)[0]} at x = 4.5, while the band widens."
        ),
    ),
    Experiment(
        "Two points share an x but disagree about y. Which one does the mean believe?",
        lambda: Settings(noise=0.5, points=((0.0, 2.0), (0.0, 0.0)), noisy_band=True),
        lambda s: (
            f"Neither. It blames the noise and takes {at(s, 0)[0]}: their average, pulled a little "
            "toward the prior’s zero."
        ),
    ),
)

LESSON = Lesson(Settings, view, controls, code, EXPERIMENTS)
