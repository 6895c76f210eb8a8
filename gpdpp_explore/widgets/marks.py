"""What a figure can draw. Each mark has a painter of the same name in `js/marks.js`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from numpy.typing import ArrayLike

# A role has one colour throughout the course, set in `css/theme.css`.
Role = Literal["data", "model", "sample", "rival", "focus", "muted", "first", "second", "third", "fourth"]
Symbol = Literal["circle", "square", "triangle", "diamond"]
# For things that are only told apart, such as classes or the parts of a sum.
CATEGORIES: tuple[Role, ...] = ("first", "second", "third", "fourth")
SYMBOLS: tuple[Symbol, ...] = ("circle", "square", "triangle", "diamond")


@dataclass(frozen=True, kw_only=True)
class Mark:
    role: Role = "model"
    label: str = ""  # its entry in the legend, and its series in a CSV file
    # Its series, if neither the label nor the figure's title says it. None leaves a mere guide out of the file.
    name: str | None = ""
    on_rail: bool = False  # whether only its x means anything, and its height is just a place to stand

    def unlisted(self) -> Self:
        """Without its entry in the legend."""
        return replace(self, label="", name=self.label if self.name == "" else self.name)


@dataclass(frozen=True)
class Line(Mark):
    """NaN breaks the line. *Keep* copies the lines marked `keep`."""

    x: ArrayLike
    y: ArrayLike
    width: float = 2.5
    dashed: bool = False
    keep: bool = False


@dataclass(frozen=True)
class Band(Mark):
    x: ArrayLike
    lower: ArrayLike
    upper: ArrayLike


@dataclass(frozen=True)
class Samples(Mark):
    """Curves mean + a cos t + b sin t, one for each row of the centred draws a and b.

    Each is an exact sample at every t, so *Play* only has to advance t in the browser.
    """

    x: ArrayLike
    mean: ArrayLike
    a: ArrayLike
    b: ArrayLike


@dataclass(frozen=True)
class Points(Mark):
    x: ArrayLike
    y: ArrayLike
    radius: float = 3.0
    hollow: bool = False
    faint: bool = False
    symbol: Symbol = "circle"


@dataclass(frozen=True)
class Bars(Mark):
    """Bars centred on x, from `base` to `top`; `width` is in units of x."""

    x: ArrayLike
    base: ArrayLike
    top: ArrayLike
    width: float = 0.8
    hollow: bool = False


@dataclass(frozen=True)
class Polygon(Mark):
    x: ArrayLike
    y: ArrayLike


@dataclass(frozen=True)
class Arrows(Mark):
    """Arrows from the origin, or from the rows of `starts`. They stop `gap` pixels short of their ends."""

    x: ArrayLike
    y: ArrayLike
    width: float = 2.5
    starts: ArrayLike | None = None
    gap: float = 12


@dataclass(frozen=True)
class Texts(Mark):
    """Text at points, moved right and up by `shift` pixels."""

    x: ArrayLike
    y: ArrayLike
    texts: Sequence[str]
    shift: tuple[float, float] = (0, 0)
    anchor: Literal["start", "middle", "end"] = "middle"


@dataclass(frozen=True)
class Rule(Mark):
    """A dashed line across the whole figure, at one x or one y."""

    x: float | None = None
    y: float | None = None
    text: str = ""


@dataclass(frozen=True)
class Heatmap(Mark):
    """A matrix whose columns fill the range `x` and whose rows fill `y`, coloured from −limit to limit.

    The key of one that is not `signed` starts at zero. `at` gives the x of each column and the y of each row, if
    the values were not taken at the cells' centres.
    """

    values: ArrayLike
    x: tuple[float, float]
    y: tuple[float, float]
    limit: float
    signed: bool = True
    at: tuple[ArrayLike, ArrayLike] | None = None


@dataclass(frozen=True)
class Contours(Mark):
    """Outlines the region above each level. The first and last columns lie at the ends of `x`, and so the rows."""

    values: ArrayLike
    x: tuple[float, float]
    y: tuple[float, float]
    levels: Sequence[float]
    filled: bool = True


@dataclass(frozen=True)
class Handles(Mark):
    """Points that the student moves by pointer or arrow keys. A `divider` is a full-height line that moves in x, and
    a `bare` handle lies unseen over some other mark.

    `move(settings, index, x, y)` and `remove(settings, index)` return new settings. A drag can leave
    the axes, so `move` sets its own limits.
    """

    x: ArrayLike
    y: ArrayLike
    names: Sequence[str]
    move: Callable[[Any, int, float, float], Any]
    remove: Callable[[Any, int], Any] | None = None
    shape: Literal["dot", "letter", "divider", "bare"] = "dot"
    step: float | None = None  # of an arrow key; by default a hundredth of the axis
