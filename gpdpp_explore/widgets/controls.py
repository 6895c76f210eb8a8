"""Controls. Each turns what the browser sends into new settings, and trusts none of it."""

import base64
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

# Above the plots, under the main plot, on the last side panel, in the row of sliders, or under *More*.
Place = Literal["top", "plot", "side", "row", "more"]


@dataclass(frozen=True)
class Control:
    """`word` is the label and the accessible name, and is unique within a lesson."""

    word: str


@dataclass(frozen=True)
class Input(Control):
    """Shows `value`. A new one goes to `target`: a field of the settings, or a function of them and it."""

    value: Any
    target: str | Callable[[Any, Any], Any]

    def apply(self, settings: Any, sent: Any) -> Any:
        value = self.read(sent)
        if isinstance(self.target, str):
            return replace(settings, **{self.target: value})
        return self.target(settings, value)

    def read(self, sent: Any) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Input):
    """Without a `step` the scale is logarithmic. Unless `live`, the value is sent on release."""

    low: float
    high: float
    step: float | None = None
    symbol: str = ""
    unit: str = ""
    live: bool = True
    place: Place = "row"

    def read(self, sent: Any) -> float:
        value = _typed_number(str(sent), self.word)
        # Typing an end of the range as it is shown must work, and it is shown rounded.
        low, high = (float(f"{end:.3g}") if self.step is None else end for end in (self.low, self.high))
        if not low <= value <= high:
            raise ValueError(f"{self.word} goes from {low:g} to {high:g}, so it cannot be {value:g}.")
        return round(value) if isinstance(self.step, int) else value


def _typed_number(text: str, word: str) -> float:
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(f"{word}: “{text}” can be read two ways. Type {whole} or {decimal}.")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{word} must be a number, such as 0.5, not “{text[:30]}”.")
    return value


@dataclass(frozen=True)
class Choice(Input):
    options: Sequence[str]
    tabs: bool = False
    place: Place = "row"

    def read(self, sent: Any) -> str:
        if sent not in self.options:
            raise ValueError(f"{self.word} must be one of {', '.join(self.options)}.")
        return sent


@dataclass(frozen=True)
class Menu(Choice):
    """A choice that drops down. A `bare` one shows no label."""

    bare: bool = False


@dataclass(frozen=True)
class Picks(Input):
    """Any number of the options. The value is a sorted tuple of their positions."""

    options: Sequence[str]
    place: Place = "row"

    def read(self, sent: Any) -> tuple[int, ...]:
        return tuple(position for position in range(len(self.options)) if position in sent)


@dataclass(frozen=True)
class Switch(Input):
    place: Place = "row"

    def read(self, sent: Any) -> bool:
        return bool(sent)


@dataclass(frozen=True)
class Button(Control):
    action: Callable[[Any], Any]
    place: Place = "plot"


NEW_DRAW = Button("New draw", lambda settings: replace(settings, seed=settings.seed + 1))


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    ticket: str = field(default="", compare=False)  # the browser's name for an upload


@dataclass(frozen=True)
class Upload(Control):
    """Hands a file, or with `paste` some text, to `take(settings, file)`.

    `value` is the ticket of the file in use, which the browser sends again if the kernel is lost.
    """

    take: Callable[[Any, File], Any]
    most_bytes: int
    paste: bool = False
    place: Place = "top"
    value: str = ""

    def gather(self, received: bytearray, piece: Mapping[str, Any]) -> File | None:
        """Add a piece to what has been `received`, and return the file once it is whole."""
        if piece["size"] > self.most_bytes:
            raise ValueError(
                f"That is {piece['size'] / 2**20:,.1f} MB, past the limit of {self.most_bytes / 2**20:g} MB. "
                "Keep only the part that you need."
            )
        if piece["start"] == 0:
            received.clear()
        is_in_order = piece["start"] == len(received)
        received += base64.b64decode(piece["base64"])
        if not is_in_order or len(received) > piece["size"]:
            received.clear()
            raise ValueError("Part of the upload was lost. Try again.")
        if len(received) < piece["size"]:
            return None
        file = File(str(piece["name"]), bytes(received), str(piece.get("ticket", "")))
        received.clear()
        return file


@dataclass(frozen=True)
class Download(Control):
    """Saves `make(settings)` as a file on the student's computer."""

    make: Callable[[Any], File]
    place: Place = "plot"


# Shows settings and a line of text. It returns true once the student has asked to stop.
Report = Callable[[Any, str], bool]


class StoppedError(Exception):
    """Ends long work from deep inside it, once its `Report` has returned true."""


@dataclass(frozen=True)
class Task(Control):
    """A button for long work: `run(settings, report)` goes on in a thread, and returns the final settings."""

    run: Callable[[Any, Report], Any]
    place: Place = "top"


@dataclass(frozen=True)
class Play(Control):
    """Makes the `Samples` flow."""

    word: str = "Play"
    place: Place = "plot"


@dataclass(frozen=True)
class Keep(Control):
    """Leaves a grey copy of the main figure's lines that are marked `keep`."""

    word: str = "Keep"
    place: Place = "plot"
