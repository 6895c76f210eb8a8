"""Hashes for values that hold arrays, so that they can key a cache."""

import numpy as np
from numpy.typing import ArrayLike


def hash_numbers(numbers: ArrayLike) -> int:
    """Equal numbers hash alike: adding turns −0 into 0, and whole numbers into floats."""
    return hash(np.add(numbers, 0.0, dtype=float).tobytes())
