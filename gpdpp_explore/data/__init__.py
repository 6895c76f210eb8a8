"""Bundled data sets."""

from .bundled import airline
from .series import Series

__all__ = ["Series", "airline"]
