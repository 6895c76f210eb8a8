"""A series of measurements."""

from dataclasses import dataclass

from .._core.checks import Array


@dataclass(frozen=True, eq=False)
class Series:
    """Values y at increasing x. `notes` says what was skipped or assumed, and `credit` whose data they are."""

    x: Array
    y: Array
    x_name: str
    y_name: str
    notes: tuple[str, ...] = ()
    credit: str = ""
