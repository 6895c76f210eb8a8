"""Read a series from a user's file."""

from os import PathLike
from pathlib import Path

from .limits import require_small
from .series import Series
from .table import Column, Spelling, Table


def read_series(
    path: str | PathLike[str],
    x: Column = None,
    y: Column = None,
    day_first: bool | None = None,
    decimal: str | None = None,
) -> Series:
    """Two columns of a CSV, text or .xlsx table, sorted by x, with dates as years.

    `x` and `y` are a column's name or its number from 0; None picks one. `series.notes` says what was skipped
    or assumed. `day_first` and `decimal` ("." or ",") settle a table that can be read two ways.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    try:
        require_small(Path(path).stat().st_size)
        content = Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"path {str(path)!r} cannot be read: {error.strerror}.") from None
    return Table(content).series(x, y, Spelling(day_first, decimal))
