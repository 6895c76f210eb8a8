"""Gaussian processes: regression, forecasting, classification, other likelihoods and optimisation."""

from .._core.restraints import LogNormal
from ..kernels.fitting import Step
from . import bases, likelihoods
from .classifier import Classifier, ClassPosterior
from .forecasting import Forecast, forecast
from .gaussian import Gaussian
from .latent import LatentGP, LatentPosterior
from .model import GaussianProcess
from .optimisation import Minimum, minimize, suggest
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
    "LatentGP",
    "LatentPosterior",
    "LogNormal",
    "Minimum",
    "Nystrom",
    "Posterior",
    "RandomFourier",
    "Step",
    "Toeplitz",
    "bases",
    "forecast",
    "likelihoods",
    "minimize",
    "suggest",
]
