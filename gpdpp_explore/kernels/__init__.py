"""Covariance functions. Add and multiply them to make new ones."""

from .base import Kernel, Product, Sum
from .linear import Linear
from .periodic import LocalPeriodic, Periodic
from .radial import RBF, Matern, RationalQuadratic
from .spectral import SpectralMixture

__all__ = [
    "RBF",
    "Kernel",
    "Linear",
    "LocalPeriodic",
    "Matern",
    "Periodic",
    "Product",
    "RationalQuadratic",
    "SpectralMixture",
    "Sum",
]
