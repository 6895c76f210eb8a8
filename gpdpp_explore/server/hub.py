"""One student's server under JupyterHub."""

import os
import sys
from pathlib import Path
from urllib.parse import quote


def run_single_user(home: Path, folder: str, arguments: list[str]) -> None:
    """Become JupyterHub's own single-user server, opening on the course in `home / folder`."""
    options = [
        f"--config={Path(__file__).with_name('jupyter_config.py')}",
        f"--ServerApp.root_dir={home}",
        f"--ServerApp.default_url=/voila/render/{quote(folder)}/index.ipynb",
    ]
    os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *options, *arguments])
