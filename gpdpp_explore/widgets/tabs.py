"""A lesson with a tab for each idea."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from .controls import Choice, Control
from .lesson import Experiment, Lesson


def tabbed(
    opening: Callable[[], Any], pages: Mapping[str, ModuleType], experiments: Sequence[Experiment[Any]]
) -> Lesson[Any]:
    """The settings' field `tab` picks a module, which has its own `view`, `controls` and `code`."""

    def controls(s: Any) -> list[Control]:
        return [Choice("Idea", s.tab, "tab", list(pages), tabs=True, place="top"), *pages[s.tab].controls(s)]

    return Lesson(opening, lambda s: pages[s.tab].view(s), controls, lambda s: pages[s.tab].code(s), experiments)
