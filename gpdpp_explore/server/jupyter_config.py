"""A configuration file for any Jupyter server that shows the course."""

from gpdpp_explore.server import configure

configure(get_config())  # type: ignore[name-defined]  # noqa: F821
