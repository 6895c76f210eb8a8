"""Gaussian processes and determinantal point processes: a library, and a course built on it.

from gpdpp_explore import kernels, gp, dpp, deep, selection, data, dashboards
"""

from ._core.caveats import CaveatWarning

__all__ = ["CaveatWarning"]
