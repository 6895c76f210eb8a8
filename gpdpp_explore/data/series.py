"""A series of measurements."""

from dataclasses import dataclass

from .._core.checks import Array
from .calendar import Calendar


@dataclass(frozen=True, eq=False)
class Series:
    """Values y at increasing x.

    `notes` says what was skipped or assumed, and `credit` whose data they are. If x came from dates it is in
    years, and `calendar` says whether they were counted in "months" or in "days".
    """

    x: Array
    y: Array
    x_name: str
    y_name: str
    notes: tuple[str, ...] = ()
    credit: str = ""
    calendar: Calendar | None = None
