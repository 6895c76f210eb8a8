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
    """Two columns of a table as a `Series`, sorted by x, with dates as years. Its `notes` say what was assumed.

    Args:
        path: A CSV, text or .xlsx file.
        x, y: A column's name, or its number from 0. None picks one.
        day_first: Whether 03/04/2020 is in April, if the table leaves that open.
        decimal: "." or ",", if the table leaves that open.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    try:
        require_small(Path(path).stat().st_size)
        content = Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"path {str(path)!r} cannot be read: {error.strerror}.") from None
    return Table(content).series(x, y, Spelling(day_first, decimal))
