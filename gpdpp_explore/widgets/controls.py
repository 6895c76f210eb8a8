"""Controls. Each turns what the browser sends into new settings, and trusts none of it."""

import base64
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .runner import Run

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
        text = str(sent).strip().removesuffix(self.unit).strip().replace("−", "-")
        readings = _readings(text, is_whole=isinstance(self.value, int))
        if not readings:
            raise ValueError(f"{self.word} must be a number, such as 0.5, not “{text[:30]}”.")
        # Typing an end of the range as it is shown must work, and it is shown rounded.
        low, high = (float(f"{end:.3g}") if self.step is None else end for end in (self.low, self.high))
        allowed = [value for value in readings if low <= value <= high]
        if not allowed:
            raise ValueError(f"{self.word} goes from {low:,.12g} to {high:,.12g}, so it cannot be {text[:30]}.")
        if len(allowed) > 1:
            whole, decimal = text.replace(",", ""), text.replace(",", ".")
            raise ValueError(f"{self.word}: “{text}” can be read two ways. Type {whole} or {decimal}.")
        return round(allowed[0]) if isinstance(self.step, int) else allowed[0]


def _readings(text: str, is_whole: bool) -> list[float]:
    """A comma may group thousands, as the page's own do, or be a decimal mark."""
    is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?", text)
    spellings = [re.sub(r"[,\s]", "", text)] if is_grouped else []
    if not is_grouped or not (is_whole or text.endswith(",000")):
        spellings.append(text.replace(",", "."))
    readings = []
    for spelling in spellings:
        with suppress(ValueError):
            readings.append(float(spelling))
    return [value for value in readings if math.isfinite(value)]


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


MOST_QUOTED = 200_000  # bytes of a pasted text that the shown code holds; it reads a longer one from a file


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    ticket: str = field(default="", compare=False)  # the browser's name for an upload
    is_pasted: bool = False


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
        file = File(
            str(piece["name"]),
            bytes(received),
            str(piece.get("ticket", "")),
            self.paste or bool(piece.get("is_pasted")),
        )
        received.clear()
        return file


@dataclass(frozen=True)
class Download(Control):
    """Saves `make(settings)` as a file on the student's computer."""

    make: Callable[[Any], File]
    place: Place = "plot"


@dataclass(frozen=True)
class Task(Control):
    """A button for long work: `run(settings, report)` goes on beside the page, and returns the final settings.

    `inputs` names the fields that hold its data. With other data, a stopped run is no longer offered for finishing.
    """

    run: Run
    place: Place = "top"
    inputs: Sequence[str] = ()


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
