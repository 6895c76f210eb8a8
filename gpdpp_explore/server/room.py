"""The kernels of a room: there are only so many, and each belongs to the visitor who opened it."""

import asyncio
import os
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from traitlets import Int
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from .notices import NOT_STARTED, full
from .warm import WarmKernelManager

# If a kernel dies as it starts, Voilà waits for ever, and would keep the door shut.
SECONDS_TO_RENDER = 90

_arrival: ContextVar["PageHandler"] = ContextVar("arrival")


class RoomKernelManager(WarmKernelManager):
    most_kernels = Int(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.owners: dict[str, str] = {}
        self.waiting: set[PageHandler] = set()

    @cached_property
    def door(self) -> asyncio.Semaphore:
        """Kernels start a few at a time. All at once, each visitor would wait for the last, or time out."""
        return asyncio.Semaphore((os.cpu_count() or 1) + 1)

    @property
    def is_full(self) -> bool:
        return len(self.owners) + len(self.waiting) >= self.most_kernels

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id, page = await super().start_kernel(**options), _arrival.get()
        self.owners[kernel_id], page.kernel_id = page.current_user.username, kernel_id
        self.waiting.discard(page)
        return kernel_id

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        """A page's kernel has nothing to save, and asking each in turn takes a minute when a class leaves."""
        await super().shutdown_kernel(kernel_id, now=True, restart=restart)

    def remove_kernel(self, kernel_id: str) -> Any:
        self.owners.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    async def start_spare(self) -> None:
        if not self.is_full and not self.waiting:
            await super().start_spare()


class PageHandler(TornadoVoilaHandler):
    kernel_id = ""
    _has_left = False

    @web.authenticated
    async def get(self, path: str = "") -> None:
        room = self.kernel_manager
        if room.is_full:
            self.set_status(503)
            self.set_header("Retry-After", "10")
            self.write(full(room.most_kernels))
            return
        room.waiting.add(self)
        _arrival.set(self)
        try:
            async with room.door:
                if not self._has_left:
                    await asyncio.wait_for(super().get(path), SECONDS_TO_RENDER)
        except TimeoutError:
            self._has_left = True
            self.write(NOT_STARTED)
        finally:
            room.waiting.discard(self)
            room.keep_warm()
        if self.kernel_id in room and self._has_left:
            await room.shutdown_kernel(self.kernel_id)

    def on_connection_close(self) -> None:
        self._has_left = True
        self.kernel_manager.waiting.discard(self)


def _for_owner_only(handler: Any) -> type:
    """To anyone else, a kernel does not exist. A visitor is a browser, known by Jupyter's signed cookie."""

    class Guarded(handler):
        async def prepare(self, *arguments: Any, **options: Any) -> None:
            await super().prepare(*arguments, **options)
            kernel_id = self.path_kwargs.get("kernel_id") or self.path_args[0]
            if self.current_user and self.kernel_manager.owners.get(kernel_id) != self.current_user.username:
                raise web.HTTPError(404)

    return Guarded


# What takes the place of each of Voilà's own handlers.
HANDLERS = {
    TornadoVoilaHandler: PageHandler,
    **{own: _for_owner_only(own) for own in (KernelHandler, VoilaKernelWebsocketHandler, VoilaShutdownKernelHandler)},
}
