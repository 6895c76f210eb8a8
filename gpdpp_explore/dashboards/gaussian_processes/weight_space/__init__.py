"""Weight space: a prior on weights is a prior on functions, and with enough weights it is a GP."""

from ....widgets.lesson import Experiment
from ....widgets.tabs import tabbed
from ....widgets.view import fixed
from . import bases, graph, line
from .model import BASES, GRAPH, GRID, LINE, POLYNOMIAL, Settings, features, least_squares, posterior

NOISY_LINE = ((-1.5, -0.8), (-0.7, -0.6), (-0.45, 0.0), (-0.1, -0.2), (0.3, 0.3), (0.6, 0.2), (1.5, 0.9))


def one_point(s: Settings) -> str:
    weights = posterior(s)
    correlation = weights.covariance[0, 1] / weights.sd.prod()
    return (
        f"A thin diagonal ridge: a₀ and a₁ now have correlation {fixed(correlation)}. The point fixes a₀ + a₁, "
        "so the lines pivot about it."
    )


def overfitting(s: Settings) -> str:
    between, best = features(s, GRID[abs(GRID) <= 1.5]), least_squares(s)
    assert best is not None
    wild, calm = (fixed(abs(between @ weights).max(), 1) for weights in (best, posterior(s).mean))
    return (
        f"No. Least squares passes through every point, and between them strays {wild} from zero. The Bayesian "
        f"average, over all curves that fit, stays within {calm}, and its band shows the doubt."
    )


def many_bumps(s: Settings) -> str:
    few = Settings(tab=BASES)
    return (
        f"No, it settles: its largest gap to the RBF GP falls from {fixed(bases.gap_to_gp(few, posterior(few)))} with "
        f"{few.bumps} bumps to {fixed(bases.gap_to_gp(s, posterior(s)), 3)} with {s.bumps}. The GP has infinitely many."
    )


EXPERIMENTS = (
    Experiment(
        "One exact point cannot fix two weights. What shape does it leave in the plane of weights?",
        lambda: Settings(line_points=((1.0, 1.0),), line_noise=0.1),
        one_point,
    ),
    Experiment(
        "Seven points, and a polynomial with seven weights. Do least squares and Bayes agree?",
        lambda: Settings(tab=BASES, basis=POLYNOMIAL, degree=6, curve_noise=0.4, curve_points=NOISY_LINE),
        overfitting,
    ),
    Experiment(
        "Give seven points 60 weights. Does the Bayesian average overfit?",
        lambda: Settings(tab=BASES, bumps=60),
        many_bumps,
    ),
)

LESSON = tabbed(Settings, {LINE: line, BASES: bases, GRAPH: graph}, EXPERIMENTS)
