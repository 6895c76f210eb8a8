"""The `gpdpp-explore` command."""

import argparse
import errno
import os
import re
import shutil
import socket
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel holds the notebooks inside the package; a checkout holds them beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
LOOPBACK, FOLDER = "127.0.0.1", "gpdpp-course"


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gpdpp-explore",
        description="A hands-on course in Gaussian processes and determinantal point processes.",
    )
    commands = parser.add_subparsers(required=True)
    serve = commands.add_parser("serve", help="open the course as web pages (the default)")
    serve.add_argument("--ip", default=LOOPBACK, metavar="ADDRESS", help="where to listen (default: this machine only)")
    serve.add_argument(
        "--max-kernels", type=_count, default=60, metavar="N",
        help="how many lessons may be open at once, at about 0.1 GB each (default: %(default)s)",
    )  # fmt: skip
    serve.add_argument(
        "--max-per-visitor", type=_count, metavar="N",
        help="how many of those one browser may hold (default: 8, or half of a small room)",
    )  # fmt: skip
    serve.add_argument(
        "--kernel-memory", type=_megabytes, default=2000, metavar="MB",
        help="the most memory that one open lesson may take (default: %(default)s)",
    )  # fmt: skip
    entry = serve.add_mutually_exclusive_group()
    entry.add_argument("--token", type=_token, help="what visitors must give (default: a random one, off loopback)")
    entry.add_argument("--no-token", dest="token", action="store_const", const="", help="let anyone in")
    serve.set_defaults(run=_serve)
    lab = commands.add_parser("lab", help="copy the notebooks to a folder, and open them in JupyterLab")
    lab.add_argument(
        "folder", nargs="?", type=Path, default=Path(FOLDER), metavar="FOLDER",
        help="notebooks that are already there are left alone (default: %(default)s)",
    )  # fmt: skip
    lab.set_defaults(run=_lab)
    student = commands.add_parser("hub-user", help="be one student's server; JupyterHub runs this")
    student.add_argument("arguments", nargs="*", help="for jupyterhub-singleuser, after --")
    student.set_defaults(run=_hub_user)
    for command, port in ((serve, 8866), (lab, 8888)):
        command.add_argument("--port", type=_port, default=port, metavar="N", help="default: %(default)s")
        command.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"this needs a whole number from 1, not {text!r}")
    return int(text)


def _megabytes(text: str) -> int:
    if _count(text) < 500:
        raise argparse.ArgumentTypeError(f"a lesson needs at least 500 MB to be sure of starting, not {text}")
    return int(text)


def _token(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text, re.ASCII):
        raise argparse.ArgumentTypeError("a token is made of letters, digits, - and _")
    return text


def _free_address(host: str, port: int) -> str:
    """The numeric address of `host`, once it is sure that a server can listen there."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Stop what is using it, or choose another with --port.")
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}.")
    return str(address[0])


def _serve(options: argparse.Namespace) -> None:
    ip = _free_address(options.ip, options.port)
    from .server.course import serve

    limits = options.max_kernels, options.max_per_visitor, options.kernel_memory
    serve(NOTEBOOKS, ip, options.port, not options.no_browser, options.token, *limits)


def _lab(options: argparse.Namespace) -> None:
    ip = _free_address(LOOPBACK, options.port)
    try:
        copy_missing_notebooks(options.folder)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {options.folder}: {error.strerror}.")
    from .server.lab import open_lab

    open_lab(options.folder, ip, options.port, open_browser=not options.no_browser)


def _hub_user(options: argparse.Namespace) -> None:
    copy_missing_notebooks(Path.home() / FOLDER)
    from .server.hub import run_single_user

    run_single_user(Path.home(), FOLDER, options.arguments)


def copy_missing_notebooks(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        if not os.path.lexists(folder / notebook.name):
            shutil.copyfile(notebook, folder / notebook.name)
