"""The package's own warning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_quiet = ContextVar("quiet", default=False)


class CaveatWarning(UserWarning):
    """The result is usable, but read the message before you rely on it."""


def warn(message: str, depth: int = 1) -> None:
    """Warn from `depth` calls below the user's own line."""
    if not _quiet.get():
        warnings.warn(message, CaveatWarning, stacklevel=depth + 2)


@contextmanager
def without_caveats() -> Iterator[None]:
    """For a caller that deals with them in its own way. Unlike `warnings.catch_warnings`, it is safe among threads."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)
