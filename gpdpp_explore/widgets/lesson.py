"""A lesson: frozen settings, and pure functions of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .controls import Control
from .marks import Mark
from .runner import Report
from .view import View

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Experiment(Generic[Settings]):
    """A question to answer first, the example that settles it, and a sentence on what that shows.

    The sentence quotes only numbers that are on screen. `marks` adds some to the main figure, and the numbers of the
    settings `before` stand under the page's own.
    """

    question: str
    setup: Callable[[], Settings]
    outcome: Callable[[Settings], str]
    before: Callable[[], Settings] | None = None
    marks: Callable[[Settings], Sequence[Mark]] = lambda settings: ()


@dataclass(frozen=True)
class Background(Generic[Settings]):
    """Work too slow for a frame, which starts by itself whenever `question(settings)` changes to anything but None.

    `run` is like a `Task`'s, but only the field `answer` of its settings is kept, so the other controls stay live.
    If it fails, the page goes on with `fallback(settings)`.
    """

    question: Callable[[Settings], object]
    run: Callable[[Settings, Report], Settings]
    answer: str
    fallback: Callable[[Settings], Settings] = lambda settings: settings


@dataclass(frozen=True)
class Lesson(Generic[Settings]):
    """`code` gives a script that prints the numbers on screen.

    `complete` is given settings from a link, and fills in those that a link does not hold.
    """

    opening: Callable[[], Settings]
    view: Callable[[Settings], View]
    controls: Callable[[Settings], Sequence[Control]]
    code: Callable[[Settings], str]
    experiments: Sequence[Experiment[Settings]]
    background: Background[Settings] | None = None
    complete: Callable[[Settings], Settings] = lambda settings: settings
