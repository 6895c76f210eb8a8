"""A guide's step is shown as a small lesson of its own. This makes that lesson, and the readings for its question."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .controls import Control, Keep, Play
from .guide import Step
from .lesson import Lesson, listed
from .questions import Ask, Choose, Readings
from .runner import unwatched
from .settings import controls_of, declarations


def lesson_of_step(lesson: Lesson[Any], step: Step) -> Lesson[Any]:
    """What a course hides in the lesson, or starts it from, does not touch its guide."""
    whole = replace(lesson, view=step.view or lesson.view, hidden=())
    first = (step.setup or lesson.opening)()
    is_like_the_lesson = not step.setup or type(first) is type(lesson.opening())

    def controls(s: Any) -> list[Control]:
        wanted = listed(step.controls, s)
        named = [entry for entry in wanted if isinstance(entry, str) and entry not in declarations(s.__class__)]
        own = {c.word: c for c in whole.controls_of(s)} if named and is_like_the_lesson else {}
        own |= {button.word: button for button in (Play(), Keep())}
        entries = (own.get(entry, entry) if isinstance(entry, str) else entry for entry in wanted)
        found = controls_of(s, entries)
        return [replace(c, word=step._word(c.word), place="row") for c in found]  # type: ignore[call-arg]

    small = Lesson(lambda: first, lambda s: step._trimmed(whole.view_of(s)), controls)
    return replace(small, background=lesson.background, complete=lesson.complete) if is_like_the_lesson else small


def worked_out(lesson: Lesson[Any], settings: Any) -> Any:
    """With the result of the lesson's background work, however long that takes."""
    background = lesson.background
    return background.run(settings, unwatched) if background and background.question(settings) is not None else settings


def readings_for(question: Ask | Choose, small: Lesson[Any], finish: Callable[[Any], Any]) -> Readings:
    """They come from the step's own settings, so a question has the same answer whatever the student has moved."""
    first = finish(small.opening())
    before = Readings(first, small.view_of(first))
    if not question.reveal:
        return before
    revealed = finish(question.reveal(first))
    return Readings(revealed, small.view_of(revealed), before)
