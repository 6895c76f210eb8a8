"""Determinantal point processes: distributions over subsets that favour diverse ones."""

from .process import DPP

__all__ = ["DPP"]
