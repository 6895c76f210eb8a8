"""DPPs at work: summaries, features and recommendations that are relevant without repeating themselves."""

from typing import Any

from .columns import select_features
from .recommendations import recommend
from .sentences import split_sentences
from .summaries import summarize

__all__ = ["DPPSelector", "recommend", "select_features", "split_sentences", "summarize"]


def __getattr__(name: str) -> Any:
    if name != "DPPSelector":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .selector import DPPSelector  # scikit-learn takes a second to import

    return DPPSelector
