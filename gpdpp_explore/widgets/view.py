"""What a lesson shows for one set of settings."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .marks import Mark, Role

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

LONGEST_STROKE = 500  # points

# Takes the settings and a point of the figure, and returns new settings.
PointAction = Callable[[Any, float, float], Any]
Rows = Sequence[Sequence[Any]]
Sheet = Mapping[str, Iterable[Any]]  # columns, by their headings


@dataclass(frozen=True)
class Axis:
    """An axis without a title is not drawn. During a drag the browser keeps the range that it began with.

    On a "log" axis positions are powers of ten. On a "date" axis they are years of 365.25 days, from 2000.0 on
    1 January 2000.
    """

    title: str
    low: float
    high: float
    step: float | None = None  # between grid lines
    ticks: Sequence[str] = ()  # names for the positions 0, 1, 2, …
    scale: Literal["linear", "log", "date"] = "linear"

    def clip(self, position: float) -> float:
        return float(min(max(position, self.low), self.high))


@dataclass(frozen=True)
class Orbit:
    """Dragging the background changes two angles, in degrees, and calls `apply(settings, turn, tilt)`."""

    turn: float
    tilt: float
    apply: PointAction


@dataclass(frozen=True)
class Figure:
    """`hover(settings, point)` gets None when the pointer leaves; arrow keys move that point, and Enter clicks.

    `draw(settings, stroke)` gets the settings from before a freehand stroke, and all of it so far, each time it grows.
    `sheet()` gives the columns of the figure's CSV file, where the marks' positions are only a layout.
    `narrow()` lays the same picture out for a phone.
    """

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    equal_scales: bool = False
    click: PointAction | None = None
    hover: Callable[[Any, tuple[float, float] | None], Any] | None = None
    orbit: Orbit | None = None
    draw: Callable[[Any, tuple[tuple[float, float], ...]], Any] | None = None
    narrow: "Callable[[], Figure] | None" = None
    tallness: float = 0  # on a narrow page, its height over its width; by default that follows from its scales
    sheet: Callable[[], Sheet] | None = None

    def without(self, *names: str) -> "Figure":
        return replace(self, marks=[mark for mark in self.marks if mark.name not in names])

    def plus(self, *marks: Mark) -> "Figure":
        return replace(self, marks=[*self.marks, *marks])


@dataclass(frozen=True)
class Table:
    """Text in rows and columns. `lit` gives some cells, as (row, column), the colour of a role."""

    title: str
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[str]]
    lit: Sequence[tuple[int, int, Role]] = ()
    matrix: bool = False
    footnote: str = ""


@dataclass(frozen=True)
class Notes:
    """Sentences, shown exactly as they are, so they may quote a user's text."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Highlight:
    """Shaded is the model's choice, underlined the rival's, and picked the student's."""

    label: str
    style: Literal["shaded", "underlined", "picked"]
    pieces: Sequence[int]


@dataclass(frozen=True)
class Passage:
    """Groups of pieces of text, each with a heading, shown exactly as they are and numbered straight through.

    With `pick(settings, number)`, each piece is a button.
    """

    title: str
    groups: Sequence[tuple[str, Sequence[str]]]
    highlights: Sequence[Highlight]
    pick: Callable[[Any, int], Any] | None = None


@dataclass(frozen=True)
class Formula:
    """`source` is in the notation of `typeset`; `values` fills its [slots]."""

    source: str
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class View:
    main: Figure | Passage
    side: Sequence[Figure | Table | Notes]
    caption: str
    formula: Formula
    numbers: Mapping[str, str]

    @property
    def picture(self) -> Figure:
        """The first panel that is a figure."""
        return next(panel for panel in (self.main, *self.side) if isinstance(panel, Figure))


class Numeral(str):
    """A number as it is printed. It remembers its `value`, which is what a CSV file gets."""

    value: float

    @classmethod
    def of(cls, value: float, text: str) -> "Numeral":
        numeral = cls(text.replace("-", "−"))
        numeral.value = value
        return numeral


def number(value: float, digits: int = 3) -> str:
    """A number for reading: `digits` significant ones, a true minus sign, and no exponent unless it is extreme."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e9:
        return Numeral.of(value, f"{value:.{digits - 1}e}")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(float(f"{value:.{digits}g}")))))
    return fixed(value, decimals)


def fixed(value: float, decimals: int = 2) -> str:
    return Numeral.of(value, f"{value:z.{decimals}f}")


def percent(share: float) -> str:
    return Numeral.of(share, f"{share:.0%}")


def scientific(value: float) -> str:
    """Two digits and a power of ten: 1.7×10¹⁴."""
    digits, power = f"{value:.1e}".split("e")
    return Numeral.of(value, f"{digits}×10{str(int(power)).translate(_RAISED)}") if value else "0"


def size_in_bytes(count: float) -> str:
    thousands = min(int(math.log10(count) // 3), 4)
    return Numeral.of(count, f"{number(count / 1000**thousands, 2)} {('bytes', 'kB', 'MB', 'GB', 'TB')[thousands]}")


def ceiling(value: float) -> float:
    """A round number a little above `value`, so that an axis seldom has to change."""
    decade = 10.0 ** math.floor(math.log10(max(value, 1e-12)))
    return next(step * decade for step in (1.2, 1.5, 2, 3, 4, 6, 8, 12) if step * decade >= 1.05 * value)
