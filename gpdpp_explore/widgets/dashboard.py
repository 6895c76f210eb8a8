"""The one widget that shows a lesson."""

import threading
import uuid
from typing import Any

import anywidget
import traitlets

from .assets import plotly_js, script, stylesheet
from .hosting import hosting
from .lesson import Lesson
from .navigation import Link
from .session import Session
from .wire import pack


class Dashboard(anywidget.AnyWidget):
    """The browser sends a batch of events and waits; the answer holds the parts of the page that changed."""

    _esm = script("dashboard.js")
    _css = stylesheet("theme.css", "frame.css", "controls.css", "figure.css", "navigation.css", "tools.css")
    links: traitlets.List[Link] = traitlets.List().tag(sync=True)
    site = traitlets.Dict().tag(sync=True)

    def __init__(self, lesson: Lesson[Any], links: list[Link], notebook: str = "") -> None:
        """With the name of its `notebook`, the lesson keeps its state in that page's address, and offers a link."""
        model_id = uuid.uuid4().hex
        super().__init__(model_id=model_id, links=links, site={"notebook": notebook, "model": model_id, **hosting()})
        self.session = Session(lesson)
        self._sent: dict[str, tuple[str, bytes]] = {}
        self._lock = threading.Lock()  # JupyterLab may deliver messages on several threads
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("want") == "plotly":
            self.send({"plotly": True}, [plotly_js().read_bytes()])
            return
        with self._lock:
            if message.get("want") == "everything":
                # A page that comes back to a running kernel finds more there than its address holds.
                if message.get("link") and not self._sent:
                    self.session.handle({"type": "open", "link": message["link"], "is_own": message.get("is_own")})
                self._sent = {}
            for event in message.get("events", ()):
                self.session.handle(event)
            while self.session.downloads:
                file = self.session.downloads.pop()
                self.send({"download": file.name, "for": message.get("sender")}, [file.content])
            packed = {name: pack(part) for name, part in self.session.parts().items()}
            changed = {name: part for name, part in packed.items() if part != self._sent.get(name)}
            self._sent = packed
            parts = [(name, text) for name, (text, _) in changed.items()]
            self.send({"answers": message.get("sender"), "parts": parts}, [b for _, b in changed.values()])
