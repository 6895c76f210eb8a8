"""When a kernel that no page is connected to may be ended."""

from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Int


class PatientKernelManager(AsyncMappingKernelManager):
    time_to_connect = Int(120, config=True, help="Seconds that a page's scripts may take to arrive and connect.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._visited: set[str] = set()

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if kernel_id in self:
            self._visited.add(kernel_id)
            # Or reloading a page after a quiet minute could lose its kernel.
            self.restart_idle_time(kernel_id)

    def restart_idle_time(self, kernel_id: str) -> None:
        kernel: Any = self.get_kernel(kernel_id)
        kernel.last_activity = datetime.now(UTC)

    def remove_kernel(self, kernel_id: str) -> Any:
        self._visited.discard(kernel_id)
        return super().remove_kernel(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        now = datetime.now(UTC)
        idle = now - getattr(self.get_kernel(kernel_id), "last_activity", now)
        if kernel_id in self._visited or idle.total_seconds() > self.time_to_connect:
            await super().cull_kernel_if_idle(kernel_id)
