"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Seed = int | np.random.Generator | None

DENSE_LIMIT = 10_000


def as_numbers(values: ArrayLike, name: str) -> Array:
    """A finite float copy of `values`, so that later edits by the caller change nothing."""
    try:
        given = np.asanyarray(values)
        if given.dtype.kind in "mM":
            raise TypeError("these are dates or durations; convert them to numbers, such as years")
        if given.dtype.kind in "cSU":
            raise TypeError("these are complex" if given.dtype.kind == "c" else "this is text")
        numbers = np.asarray(np.ma.filled(given.astype(float, order="C"), np.nan))
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers, in rows of equal length: {error}.") from None
    if not np.isfinite(numbers).all():
        if numbers.ndim == 0:
            raise ValueError(f"{name} must be a finite number, not {values!r}.")
        place = tuple(np.argwhere(~np.isfinite(numbers))[0])
        culprit = "NaN" if np.isnan(numbers[place]) else "infinity"
        raise ValueError(f"{name} has {culprit} in row {place[0]}. Remove that row or fill it in.")
    return numbers


def as_inputs(x: ArrayLike, name: str = "x", columns: int | None = None) -> Array:
    """Inputs as an (n, d) array; `columns` is the d that they have to match."""
    inputs = as_numbers(x, name)
    if inputs.size == 0:
        raise ValueError(f"{name} is empty. Give at least one point.")
    if inputs.ndim > 2:
        raise ValueError(f"{name} must have shape (n,) or (n, d), not {inputs.shape}.")
    if inputs.ndim < 2:
        inputs = inputs.reshape(-1, 1)
    if columns is not None and inputs.shape[1] != columns:
        raise ValueError(f"{name} has {inputs.shape[1]} column(s), but x has {columns}. Give it shape (m, {columns}).")
    return inputs


def as_targets(y: ArrayLike, rows: int, name: str = "y") -> Array:
    """One number for each of `rows` inputs, as an (n,) array."""
    targets = np.atleast_1d(as_numbers(y, name))
    if targets.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must have shape (n,), not {targets.shape}. Model one output at a time.")
    if len(targets) != rows:
        raise ValueError(f"x has {rows} rows but {name} has {len(targets)}. They must have the same length.")
    return targets.reshape(-1)


def as_count(value: Any, name: str, least: int = 0) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or np.ndim(value) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}.")
    return operator.index(value)


def as_generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a seed (a whole number, at least 0) or a numpy.random.Generator, not {rng!r}."
        ) from None


def require_dense(rows: int, name: str, limit: int, way_out: str) -> None:
    """Refuse a square matrix past the limit, before its memory is taken."""
    if rows > limit:
        raise ValueError(
            f"{name} has {rows:,} rows, past the limit of {limit:,} for a dense matrix "
            f"(this one would take {8e-9 * rows**2:,.1f} GB). {way_out}"
        )


def require_finite(result: Array, what: str) -> Array:
    if not np.isfinite(result).all():
        raise ValueError(f"{what} overflowed. Rescale the data, or use less extreme parameters.")
    return result
