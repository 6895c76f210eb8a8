"""Long work in a thread. It only leaves news to be collected, so its frames can never queue up."""

import threading
from collections.abc import Callable
from typing import Any

from .controls import Report, StoppedError

# Steps that come faster than this many seconds could not be followed by eye.
PACE = 0.04
# Background work waits this long, since during a drag its question changes with every frame.
PATIENCE = 0.15


class Job:
    """`word` is that of the button that began it. Background work has none, and is not slowed down to be watched."""

    def __init__(self, run: Callable[[Any, Report], Any], settings: Any, word: str = "") -> None:
        self.word = word
        self.news: tuple[Any, str] = (settings, "Starting…")
        self.error: Exception | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(run, settings), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stop.set()

    def _run(self, run: Callable[[Any, Report], Any], settings: Any) -> None:
        if not self.word and self._stop.wait(PATIENCE):
            return
        try:
            self.news = (run(settings, self._report), "")
        except StoppedError:
            pass
        except Exception as error:  # the session shows it on the page
            self.error = error

    def _report(self, settings: Any, text: str) -> bool:
        self.news = (settings, text)
        return self._stop.wait(PACE if self.word else 0)
