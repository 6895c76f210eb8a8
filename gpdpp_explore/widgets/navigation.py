"""Ways from one notebook to another. Markdown links would resolve differently in Voilà and JupyterLab."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import anywidget
import traitlets

from .assets import script, stylesheet
from .view import Figure
from .wire import pack


class Link(TypedDict):
    notebook: str
    text: str


@dataclass(frozen=True)
class Card:
    part: str
    notebook: str
    title: str
    summary: str
    picture: Figure


class Navigation(anywidget.AnyWidget):
    """Cards, under the headings of their parts, then a row of links."""

    _esm = script("contents.js")
    _css = stylesheet("theme.css", "figure.css", "navigation.css")
    links: traitlets.List[Link] = traitlets.List().tag(sync=True)
    cards = traitlets.Unicode().tag(sync=True)
    arrays = traitlets.Bytes().tag(sync=True)

    def __init__(self, cards: Sequence[Card] = (), links: Sequence[Link] = ()) -> None:
        text, arrays = pack(list(cards))
        super().__init__(cards=text, arrays=arrays, links=list(links))
