"""One student's server under JupyterHub."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

from traitlets.config import Config

from . import configure


def run_single_user(home: Path, folder: str, arguments: list[str]) -> None:
    """Become JupyterHub's own single-user server, opening on the course in `home / folder`."""
    # As options, since `--config=` would hide the administrator's own jupyter_server_config files.
    configure(config := Config())
    options = [
        *(f"--{section}.{name}={value}" for section, values in config.items() for name, value in values.items()),
        f"--ServerApp.root_dir={home}",
        f"--ServerApp.default_url=/voila/render/{quote(folder)}/index.ipynb",
    ]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *options, *arguments])
