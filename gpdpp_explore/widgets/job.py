"""Long work in a thread. It only leaves news to be collected, so its frames can never queue up."""

import threading
from typing import Any

from .controls import Task

# Steps that come faster than this many seconds could not be followed by eye.
PACE = 0.04


class Job:
    def __init__(self, task: Task, settings: Any) -> None:
        self.word = task.word
        self.news: tuple[Any, str] = (settings, "Starting…")
        self.error: Exception | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(task, settings), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stop.set()

    def _run(self, task: Task, settings: Any) -> None:
        try:
            self.news = (task.run(settings, self._report), "")
        except Exception as error:  # the session shows it on the page
            self.error = error

    def _report(self, settings: Any, text: str) -> bool:
        self.news = (settings, text)
        return self._stop.wait(PACE)
