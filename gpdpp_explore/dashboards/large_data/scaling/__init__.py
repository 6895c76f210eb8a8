"""Scaling: the solvers race on the student's machine, and each finds its place."""

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import choice, race
from .field import CHOICE, PLANE, RACE, SPACE, Settings, solvers, synthetic_data
from .running import run


def errors(s: Settings) -> dict[str, str]:
    x, y = synthetic_data(s.layout, 10_000)
    return {name: fixed(run(solvers(s)[name], x, y)[1], 3) for name in ("VFE", "KISS")}


def too_few(s: Settings) -> str:
    many = errors(s)
    return (
        f"No. VFE’s error is {fixed(race.sample_error(s.layout, s.size), 3)} on 324 points and {many['VFE']} on "
        f"10,000, where KISS reaches {many['KISS']}. Too few inducing points set a floor. Race to see it."
    )


EXPERIMENTS = (
    Experiment(
        "With 12 inducing points in a plane, do thirty times the data mend the fit?",
        lambda: Settings(layout=PLANE, size=12),
        too_few,
    ),
    Experiment(
        "A million points, each with five inputs. Why not KISS?",
        lambda: Settings(CHOICE, SPACE, points=1_000_000),
        lambda s: f"Its grid grows as mᵈ: 30 nodes an axis would make {30**5:,}. So the choice is {choice.advice(s)}.",
    ),
    Experiment(
        "An even line suits Toeplitz. Does it still, once the kernel has a linear trend?",
        lambda: Settings(CHOICE, family="RBF + linear"),
        lambda s: (
            f"No. A linear kernel is not stationary, which leaves {choice.advice(s)}. "
            "Put the trend in the mean function instead, and Toeplitz is back."
        ),
    ),
)

LESSON = tabbed(Settings, {RACE: race, CHOICE: choice}, EXPERIMENTS)
