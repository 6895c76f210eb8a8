"""Gaussian processes: regression, forecasting and classification."""

from . import bases
from .classifier import Classifier, ClassPosterior
from .fitting import Step
from .forecasting import Forecast, forecast
from .gaussian import Gaussian
from .model import GaussianProcess
from .posterior import Posterior
from .solvers.exact import Exact

__all__ = [
    "ClassPosterior",
    "Classifier",
    "Exact",
    "Forecast",
    "Gaussian",
    "GaussianProcess",
    "Posterior",
    "Step",
    "bases",
    "forecast",
]
