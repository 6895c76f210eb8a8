"""Gaussian processes: regression, forecasting and classification."""

from .._core.restraints import LogNormal
from ..kernels.fitting import Step
from . import bases
from .classifier import Classifier, ClassPosterior
from .forecasting import Forecast, forecast
from .gaussian import Gaussian
from .model import GaussianProcess
from .posterior import Posterior
from .solvers.exact import Exact
from .solvers.fitc import FITC
from .solvers.kiss import KISS
from .solvers.kronecker import Kronecker
from .solvers.nystrom import Nystrom
from .solvers.random_fourier import RandomFourier
from .solvers.toeplitz import Toeplitz
from .solvers.vfe import VFE

__all__ = [
    "FITC",
    "KISS",
    "VFE",
    "ClassPosterior",
    "Classifier",
    "Exact",
    "Forecast",
    "Gaussian",
    "GaussianProcess",
    "Kronecker",
    "LogNormal",
    "Nystrom",
    "Posterior",
    "RandomFourier",
    "Step",
    "Toeplitz",
    "bases",
    "forecast",
]
