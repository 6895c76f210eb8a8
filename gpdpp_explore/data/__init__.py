"""Bundled data sets, and reading your own."""

from .bundled import airline, breast_cancer, co2, nile, sunspots
from .reading import read_series
from .series import Series

__all__ = ["Series", "airline", "breast_cancer", "co2", "nile", "read_series", "sunspots"]
