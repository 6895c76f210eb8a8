"""The websocket between a page and its kernel."""

from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class LiveConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Nagle's algorithm would hold each small answer back for some 40 ms, which halves the frame rate.
        self.websocket_handler.set_nodelay(True)
        self.kernel_manager.spared_until = datetime.now(UTC)
        return super().connect()

    def disconnect(self) -> Any:
        # Idle time counts from now, or reloading a page after a quiet minute could lose its kernel.
        self.kernel_manager.last_activity = datetime.now(UTC)
        return super().disconnect()
