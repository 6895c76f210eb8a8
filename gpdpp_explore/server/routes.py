"""The course's own routes."""

from typing import Any

from jupyter_server.utils import url_path_join
from tornado.web import StaticFileHandler

from ..widgets.assets import plotly_js


def routes(base_url: str) -> list[Any]:
    """plotly.js as a file, which a page can fetch while its kernel starts, and keep for the next lesson."""
    return [
        (
            url_path_join(base_url, r"gpdpp-explore/(plotly\.min\.js)"),
            StaticFileHandler,
            {"path": str(plotly_js().parent)},
        )
    ]
