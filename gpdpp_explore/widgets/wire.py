"""Pack a part of the page as JSON, with its arrays in one binary buffer. `js/wire.js` unpacks it."""

import json
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from .marks import Heatmap


def pack(part: Any) -> tuple[str, bytes]:
    buffer = bytearray()

    def encode(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            array = value if value.dtype == np.int8 else value.astype("<f8", copy=False)
            start = len(buffer)
            buffer.extend(array.tobytes())
            return {"dtype": array.dtype.name, "shape": array.shape, "bytes": [start, len(buffer)]}
        if isinstance(value, np.generic):
            return value.item()
        if is_dataclass(value):
            fields = {"kind": type(value).__name__, **vars(value)}
            if isinstance(value, Heatmap):  # a colour needs no more than a byte
                shades = np.clip(np.asarray(value.values) / (value.limit or 1), -1, 1)
                fields["values"] = np.rint(127 * shades).astype(np.int8)
            return fields
        if callable(value):
            return True
        raise TypeError(f"A page cannot show a {type(value).__name__}.")

    return json.dumps(part, default=encode, allow_nan=False), bytes(buffer)
