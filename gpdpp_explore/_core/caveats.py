"""The package's own warning."""

import warnings


class CaveatWarning(UserWarning):
    """The result is usable, but read the message before you rely on it."""


def warn(message: str, depth: int = 1) -> None:
    """Warn from `depth` calls below the user's own line."""
    warnings.warn(message, CaveatWarning, stacklevel=depth + 2)
