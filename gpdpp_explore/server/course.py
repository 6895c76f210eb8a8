"""Voilà, set up to serve the course."""

import ipaddress
import secrets
import webbrowser
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from . import configure
from .connection import LiveConnection
from .routes import routes
from .warm import WarmKernelManager


class Course(Voila):
    def init_handlers(self) -> list[Any]:
        home = ("/", RedirectHandler, {"url": "/voila/render/index.ipynb", "permanent": False})
        return [home, *routes(self.base_url), *super().init_handlers()]

    def listen(self) -> None:
        IOLoop.current().add_callback(self.kernel_manager.keep_warm)
        IOLoop.current().add_callback(self._announce)
        super().listen()

    def _announce(self) -> None:
        host = f"[{self.ip}]" if ":" in self.ip else self.ip
        url = f"http://{host}:{self.port}/" + (f"?token={self.token}" if self.token else "")
        print(f"The course is at {url}\nPress Ctrl-C to stop.", flush=True)
        if self.config.Course.show_page:
            IOLoop.current().run_in_executor(None, webbrowser.open, url)


def serve(notebooks: Path, ip: str, port: int, open_browser: bool) -> None:
    """Run until interrupted. Anywhere but on loopback, visitors need the token in the printed link."""
    is_local = ip == "localhost" or ipaddress.ip_address(ip).is_loopback
    config = Config()
    configure(config)
    config.VoilaConfiguration.multi_kernel_manager_class = WarmKernelManager
    config.Course.show_page = open_browser
    course = Course(
        config=config,
        root_dir=str(notebooks),
        ip=ip,
        port=port,
        port_retries=0,
        token=None if is_local else secrets.token_urlsafe(18),
        open_browser=False,
        log_level="ERROR",
        kernel_websocket_connection_class=LiveConnection,
        # On loopback there is no token, so refuse pages that reach it under another host's name.
        tornado_settings={"allow_remote_access": not is_local},
    )
    course.initialize([])
    course.start()
