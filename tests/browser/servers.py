"""Start the course's three routes on loopback. The tests and the benchmarks share this."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
COMMAND = [str(Path(sys.executable).with_name("gpdpp-explore"))]
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium():
    """The browser named by $CHROMIUM, or one on the PATH."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not true after {seconds} s.")
        time.sleep(0.1)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    origin: str
    pattern: str

    def url(self, notebook):
        return self.origin + self.pattern.format(notebook)

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)


@contextlib.contextmanager
def running(command, port, pattern, cwd=None, **environment):
    """A server that knows nothing of this user's Jupyter settings."""
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w+") as log:
        own = {f"JUPYTER_{name}_DIR": f"{home}/{name}" for name in ("CONFIG", "DATA", "RUNTIME")}
        environment = os.environ | own | {"IPYTHONDIR": f"{home}/ipython"} | environment
        process = subprocess.Popen(
            command,
            cwd=cwd or home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # A run in the background ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

        def listening():
            assert process.poll() is None, Path(log.name).read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listening)
            yield Server(process, f"http://127.0.0.1:{port}", pattern)
        except Exception as error:
            error.add_note(f"The server's log ends:\n{Path(log.name).read_text()[-3000:]}")
            raise
        finally:
            process.terminate()
            process.wait(30)


def serve(command=COMMAND, options=(), **environment):
    port = free_port()
    return running(
        [*command, "--no-browser", "--port", str(port), *options], port, "/voila/render/{}.ipynb", **environment
    )


def lab(folder):
    port, token = free_port(), secrets.token_hex(8)
    command = [*COMMAND, "lab", str(folder), "--no-browser", "--port", str(port)]
    return running(command, port, f"/lab/tree/{{}}.ipynb?token={token}", JUPYTER_TOKEN=token)


def binder(**environment):
    """As Binder does it: a Jupyter server in the repository, with a token and a base URL."""
    port, token = free_port(), secrets.token_hex(8)
    command = [
        *(
            sys.executable,
            "-m",
            "jupyterlab",
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
        ),
        *("--ServerApp.base_url=/user/student/", f"--config={ROOT / 'binder' / 'jupyter_server_config.py'}"),
    ]
    pattern = f"/user/student/voila/render/notebooks/{{}}.ipynb?token={token}"
    return running(command, port, pattern, cwd=ROOT, JUPYTER_TOKEN=token, **environment)
