"""What a link may hold for a field of a lesson's settings: `noise: Annotated[float, Number(0.01, 2)]`.

A link comes from anyone, so these limits are all that stands between it and the work that it starts. Links are also
kept for years: a limit may widen, and a name may be added, but neither may go.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

# A word, or a bracketed list of trees.
Tree = str | list["Tree"]


class LeftOutError(Exception):
    """A value that no link may hold, such as a student's own table."""


class Field:
    def write(self, value: Any) -> Tree:
        raise NotImplementedError

    def read(self, tree: Tree) -> Any:
        """Raises a ValueError that says what the value should have been."""
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Field):
    low: float
    high: float

    def write(self, value: float) -> Tree:
        return repr(float(value)).removesuffix(".0")

    def read(self, tree: Tree) -> float:
        is_number = isinstance(tree, str) and re.fullmatch(r"-?\d+(\.\d+)?(e-?\d+)?", tree)
        if not is_number or not self.low <= (value := float(str(tree))) <= self.high:
            raise ValueError(f"needs a number from {self.low:g} to {self.high:g}")
        return value


class Whole(Number):
    def read(self, tree: Tree) -> int:
        if (value := super().read(tree)) != int(value):
            raise ValueError("needs a whole number")
        return int(value)


class OneOf(Field):
    """Options are named by their letters and digits, unless a mapping gives the names.

    Any other value is the student's own. It stays out of the link, which calls it `otherwise`.
    """

    def __init__(self, options: Iterable[Any], otherwise: str = "") -> None:
        self.options = dict(options) if isinstance(options, Mapping) else {slug(str(o)): o for o in options}
        self.otherwise = otherwise

    def write(self, value: Any) -> Tree:
        for name, option in self.options.items():
            if option == value:
                return name
        raise LeftOutError

    def read(self, tree: Tree) -> Any:
        if not isinstance(tree, str) or tree not in self.options:
            raise ValueError(f"needs one of {', '.join(self.options)}")
        return self.options[tree]


class Row(Field):
    """A tuple with a field for each place, or a dataclass that `make` builds from one."""

    def __init__(self, *fields: Field, make: Callable[..., Any] = lambda *values: values) -> None:
        self.fields, self.make = fields, make

    def write(self, value: Any) -> Tree:
        values = value if isinstance(value, tuple) else vars(value).values()
        return [field.write(each) for field, each in zip(self.fields, values, strict=True)]

    def read(self, tree: Tree) -> Any:
        if not isinstance(tree, list) or len(tree) != len(self.fields):
            raise ValueError(f"needs {len(self.fields)} values in brackets")
        return self.make(*(field.read(each) for field, each in zip(self.fields, tree, strict=True)))


@dataclass(frozen=True)
class Many(Field):
    """A tuple of any length from `fewest` to `most`."""

    field: Field
    most: int
    fewest: int = 0
    distinct: bool = False

    def write(self, value: Any) -> Tree:
        return [self.field.write(each) for each in value]

    def read(self, tree: Tree) -> tuple[Any, ...]:
        if not isinstance(tree, list) or not self.fewest <= len(tree) <= self.most:
            raise ValueError(f"needs {self.fewest} to {self.most} values in brackets")
        values = tuple(map(self.field.read, tree))
        if self.distinct and len(set(values)) < len(values):
            raise ValueError("holds a value twice")
        return values


@dataclass(frozen=True)
class Maybe(Field):
    field: Field

    def write(self, value: Any) -> Tree:
        return "none" if value is None else self.field.write(value)

    def read(self, tree: Tree) -> Any:
        return None if tree == "none" else self.field.read(tree)


def some_of(items: int, most: int | None = None) -> Many:
    """Some of the numbers below `items`."""
    return Many(Whole(0, items - 1), most or items, distinct=True)


def slug(text: str) -> str:
    """“Matérn 3/2” becomes matern-3-2."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z\d]+", plain.lower()))


Flag = Annotated[bool, OneOf({"no": False, "yes": True})]
Seed = Annotated[int, Whole(0, 1e9)]
