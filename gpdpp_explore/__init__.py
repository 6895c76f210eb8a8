"""Gaussian processes and determinantal point processes: a library, and a course built on it.

from gpdpp_explore import kernels, gp, dpp, deep, selection, estimators, data, dashboards, load, save
"""

from typing import TYPE_CHECKING, Any

from ._core.caveats import CaveatWarning

if TYPE_CHECKING:
    from .storage import load, save

__all__ = ["CaveatWarning", "load", "save"]


def __getattr__(name: str) -> Any:
    """Saving knows every model, and a lesson should not wait for them all to be imported."""
    if name not in ("load", "save"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import storage

    return getattr(storage, name)
