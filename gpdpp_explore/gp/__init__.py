"""Gaussian process regression."""

from .model import GaussianProcess, Step
from .posterior import Posterior
from .solvers.exact import Exact

__all__ = ["Exact", "GaussianProcess", "Posterior", "Step"]
