"""One student's run of a lesson: events in, the parts of the page out. It knows nothing of Jupyter."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from . import address
from .controls import Button, Control, Download, File, Input, Keep, Task, Upload
from .history import History
from .job import Job
from .lesson import Lesson, Settings
from .marks import Handles, Line
from .sheets import rows_of
from .spreadsheet import csv_of_rows
from .typeset import typeset
from .view import LONGEST_STROKE, Figure, Notes, Passage, Table, View

# `type` says what happened; see `Session._apply`. Events of one drag share a `gesture` number.
Event = Mapping[str, Any]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Shown(Generic[Settings]):
    settings: Settings
    view: View
    controls: Sequence[Control]
    code: str

    def lines_to_keep(self, beside: Figure) -> list[Line]:
        """Grey copies, unless `beside` is a picture of something else."""
        own = self.view.picture
        marks = own.marks if (own.x.title, own.y.title) == (beside.x.title, beside.y.title) else ()
        return [replace(m, role="muted", label="Kept") for m in marks if isinstance(m, Line) and m.keep]


class Session(Generic[Settings]):
    def __init__(self, lesson: Lesson[Settings]) -> None:
        self.lesson = lesson
        self.error = self._link_message = ""
        self._shown = self._render(lesson.opening())
        self._history = History[Settings]()
        self._opening_link = address.write(self.settings).text
        self._kept: _Shown[Settings] | None = None
        self._outcomes: dict[int, str] = {}
        self._answer = ""  # the outcome of the experiment on screen
        self._fresh_starts = 0  # each ends the browser's zoom and Play
        self._job: Job | None = None
        self._asked: object = None  # the question that background work last took up
        self._experiment: int | None = None  # one whose outcome waits for that work
        self._received = bytearray()
        self.downloads: list[File] = []
        self._follow_up()

    @property
    def settings(self) -> Settings:
        return self._shown.settings

    @property
    def view(self) -> View:
        return self._shown.view

    @property
    def controls(self) -> Sequence[Control]:
        return self._shown.controls

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def link(self) -> address.Address:
        return address.write(self.settings, self._kept and self._kept.settings)

    def handle(self, event: Event) -> None:
        """Apply one event. If it fails, the page says why and keeps the last good picture."""
        try:
            self._apply(event)
            self._follow_up()
        except ValueError as error:
            self.error = str(error)
        except Exception as error:
            log.debug("The event %r failed.", event, exc_info=True)
            self.error = f"That did not work, so nothing has changed. ({type(error).__name__}: {error})"

    def parts(self) -> dict[str, Any]:
        """The page, in pieces that the browser can update one by one."""
        view, link = self.view, self.link
        return {
            "controls": self.controls,
            "main": self._panel("main"),
            **{f"side{i}": view.side[i] if i < len(view.side) else None for i in range(2)},
            "formula": typeset(view.formula.source),
            "numbers": {"slots": view.formula.values, "readouts": list(view.numbers.items())},
            "caption": self._job.news[1] if self._job else view.caption,
            "answer": self._answer,
            "fresh_starts": self._fresh_starts,
            "experiments": [
                {"question": experiment.question, "outcome": self._outcomes.get(number, "")}
                for number, experiment in enumerate(self.lesson.experiments)
            ],
            "code": self._shown.code,
            "link": {**vars(link), "is_opening": link.text == self._opening_link},
            "status": {
                "error": self.error,
                "faulty_link": bool(self.error) and self.error == self._link_message,
                "busy": self.busy,
                "task": self._job and self._job.word,
                "kept": bool(self._kept),
                "undo": bool(self._history.past),
                "redo": bool(self._history.future),
            },
        }

    def _apply(self, event: Event) -> None:
        if event["type"] not in ("poll", "hover", "csv"):
            self.error = self._answer = ""
            self._experiment = None
        settings = self.settings
        match event:
            case {"type": "poll"}:
                self._collect_news()
            case {"type": "dismiss"}:
                pass
            case {"type": "stop"}:
                self._abandon_job()
            case {"type": "control", "word": word}:
                self._operate(word, event)
            case {"type": "hover", "panel": panel, "point": point}:
                if (hover := self._figure(panel).hover) and not self._job:
                    self._show(hover(settings, point and (float(point[0]), float(point[1]))))
            case {"type": "click", "panel": panel, "point": [x, y]} if click := self._figure(panel).click:
                self._change(click(settings, float(x), float(y)))
            case {"type": "orbit", "panel": panel, "point": [x, y]} if orbit := self._figure(panel).orbit:
                self._change(orbit.apply(settings, float(x), float(y)), event)
            case {"type": "draw", "panel": panel, "stroke": [_, *_] as stroke} if draw := self._figure(panel).draw:
                self._change(draw(settings, tuple((float(x), float(y)) for x, y in stroke[:LONGEST_STROKE])), event)
            case {"type": "move", "point": [x, y]} if handles := self._handles(event):
                self._change(handles.move(settings, event["index"], float(x), float(y)), event)
            case {"type": "remove"} if (handles := self._handles(event)) and handles.remove:
                self._change(handles.remove(settings, event["index"]))
            case {"type": "pick", "index": int(number)} if isinstance(main := self.view.main, Passage) and main.pick:
                if 0 <= number < sum(len(pieces) for _, pieces in main.groups):
                    self._change(main.pick(settings, number))
            case {"type": "experiment", "index": number}:
                self._start_over(self.lesson.experiments[number].setup())
                self._experiment = number
            case {"type": "reset"}:
                self._start_over(self.lesson.opening())
            case {"type": "undo"} if self._history.past:
                self._forget_work()
                self._show(self._history.undo(settings))
            case {"type": "redo"} if self._history.future:
                self._forget_work()
                self._show(self._history.redo(settings))
            case {"type": "open", "link": str(link)}:
                self._open(link)
            case {"type": "csv", "panel": panel, "name": name, "time": time}:
                self.downloads.append(csv_of_rows(f"{name}.csv", rows_of(self._panel(panel), float(time))))

    def _open(self, link: str) -> None:
        lesson, opening = self.lesson, self.lesson.opening()
        contents = address.read(link, type(opening))
        shown = address.fit_together(opening, contents, lambda settings: self._render(lesson.complete(settings)))
        self._start_over(shown.settings)
        if contents.kept is not None:
            kept = address.Contents(contents.kept, problems=contents.problems)
            self._kept = address.fit_together(shown.settings, kept, lambda s: self._render(lesson.complete(s)))
            if lesson.background and lesson.background.question(self._kept.settings) is not None:
                self._kept = None
                contents.problems.append("the kept copy, which would have to be learned again")
        self.error = self._link_message = contents.message

    def _operate(self, word: str, event: Event) -> None:
        # A control can vanish while its last event is on the way.
        match next((control for control in self.controls if control.word == word), None):
            case Input() as control:
                self._change(control.apply(self.settings, event["value"]), event)
            case Button(action=action):
                self._change(action(self.settings))
            case Task() if self._job and self._job.word == word:
                self._job.stop()
            case Task() as task:
                self._abandon_job()
                self._history.record(self.settings)
                self._job = Job(task.run, self.settings, word)
            case Upload() as upload if file := upload.gather(self._received, event["value"]):
                self._change(upload.take(self.settings, file))
                self._forget_work()  # the same file again is a wish to try again
            case Download(make=make):
                self.downloads.append(make(self.settings))
            case Keep():
                self._kept = None if self._kept else self._shown

    def _panel(self, name: str) -> Figure | Table | Notes | Passage:
        main = self.view.main
        if name != "main":
            return self.view.side[int(name.removeprefix("side"))]
        if self._kept and isinstance(main, Figure):
            return replace(main, marks=[*self._kept.lines_to_keep(main), *main.marks])
        return main

    def _figure(self, panel: str) -> Figure:
        figure = self._panel(panel)
        return figure if isinstance(figure, Figure) else replace(self.view.picture, marks=(), click=None, hover=None)

    def _handles(self, event: Event) -> Handles | None:
        handles = next((m for m in self._figure(event["panel"]).marks if isinstance(m, Handles)), None)
        return handles if handles and 0 <= event["index"] < len(handles.names) else None

    def _change(self, settings: Settings, event: Event | None = None) -> None:
        before, gesture = self.settings, event and event.get("gesture")
        if self._job and self._job.word:
            self._abandon_job()
        self._show(settings)
        if settings != before:
            self._history.record(before, gesture)

    def _start_over(self, settings: Settings) -> None:
        self._change(settings)
        self._forget_work()
        self._kept = None
        self._fresh_starts += 1

    def _follow_up(self) -> None:
        background = self.lesson.background
        if background and (question := background.question(self.settings)) != self._asked:
            self._abandon_job()
            self._asked = question
            self._job = None if question is None else Job(background.run, self.settings)
        if self._experiment is not None and not self._job:
            number, self._experiment = self._experiment, None
            self._answer = self._outcomes[number] = self.lesson.experiments[number].outcome(self.settings)

    def _collect_news(self) -> None:
        if job := self._job:
            if not job.running:
                self._job = None
            news = job.news[0]
            if not job.word and (background := self.lesson.background):
                news = replace(self.settings, **{background.answer: getattr(news, background.answer)})  # type: ignore[type-var]
            self._show(news)
            if job.error:
                self._experiment = None
                raise job.error

    def _forget_work(self) -> None:
        self._abandon_job()
        self._asked = None

    def _abandon_job(self) -> None:
        if self._job:
            self._job.stop()
            self._job = None

    def _show(self, settings: Settings) -> None:
        if settings != self.settings:
            self._shown = self._render(settings)

    def _render(self, settings: Settings) -> _Shown[Settings]:
        lesson = self.lesson
        return _Shown(settings, lesson.view(settings), lesson.controls(settings), lesson.code(settings))
