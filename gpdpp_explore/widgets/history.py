"""Undo and redo."""

from collections import deque
from typing import Generic

from .lesson import Settings

DEPTH = 200


class History(Generic[Settings]):
    def __init__(self) -> None:
        self.past: deque[Settings] = deque(maxlen=DEPTH)
        self.future: deque[Settings] = deque(maxlen=DEPTH)
        self._gesture: object = None

    def record(self, before: Settings, gesture: object = None) -> None:
        """The changes of one gesture, such as a drag, make one step."""
        if gesture is None or gesture != self._gesture:
            self.past.append(before)
        self._gesture = gesture
        self.future.clear()

    def undo(self, now: Settings) -> Settings:
        return self._step(self.past, self.future, now)

    def redo(self, now: Settings) -> Settings:
        return self._step(self.future, self.past, now)

    def _step(self, source: deque[Settings], target: deque[Settings], now: Settings) -> Settings:
        self._gesture = None
        target.append(now)
        return source.pop()
