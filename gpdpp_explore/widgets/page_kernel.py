"""The kernel of a page in `gpdpp-explore serve`."""

from typing import Any

from ipykernel.ipkernel import IPythonKernel


class PageKernel(IPythonKernel):
    """Does not announce "busy" and "idle" around a widget's messages, which would cost more than most frames do.

    The server's `RoomConnection` says "idle" in its place.
    """

    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        if (parent or self.get_parent(channel)).get("header", {}).get("msg_type") != "comm_msg":
            super()._publish_status(status, channel, parent)
