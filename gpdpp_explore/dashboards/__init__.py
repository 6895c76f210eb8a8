"""The lessons, as widgets. There is one function for each, named as its notebook: `dashboards.airline()`."""

from collections.abc import Callable

from ..widgets.dashboard import Dashboard
from ..widgets.navigation import Navigation
from . import _course

__all__ = ["index", "navigation", *_course.ENTRIES]


def index() -> Navigation:
    """A card for each lesson, in course order."""
    return Navigation(cards=[entry.card() for entry in _course.ENTRIES.values()])


def navigation(lesson: str) -> Navigation:
    """Links from the end of a lesson back to the index, and on to the next."""
    return Navigation(links=_course.links(lesson))


def __getattr__(name: str) -> Callable[[], Dashboard]:
    # A lesson's module is imported when it is opened, so that no kernel pays for the whole course.
    if name not in _course.ENTRIES:
        raise AttributeError(f"There is no lesson {name!r}. The lessons are {', '.join(_course.ENTRIES)}.")
    entry = _course.ENTRIES[name]

    def dashboard() -> Dashboard:
        return Dashboard(entry.lesson(), _course.links(name), name)

    dashboard.__name__ = dashboard.__qualname__ = name
    dashboard.__doc__ = f"{entry.title}. {entry.summary}"
    return dashboard


def __dir__() -> list[str]:
    return __all__
