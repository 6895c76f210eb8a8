"""Models as .npz files of plain arrays. One of them is JSON that gives the format's version and the model's parts."""

import json
import zipfile
import zlib
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .. import kernels
from ..kernels.base import Product, Sum
from .bins import Bins
from .graph_gp import TrainedGraphGP
from .kernel import DeepKernel
from .multilabel import TrainedMultiLabelDPP
from .network import Network
from .patch_kernel import PatchKernel
from .softmax_posterior import SoftmaxPosterior

VERSION = 1
MOST_BYTES = 2**30  # unpacked
# A file can name these and nothing else. Their names and fields are the format, so a change needs a new version.
KINDS: dict[str, type] = {
    kind.__name__: kind
    for kind in (
        *(kernels.RBF, kernels.Matern, kernels.RationalQuadratic, kernels.Periodic, kernels.LocalPeriodic),
        *(kernels.Linear, kernels.SpectralMixture, Sum, Product, DeepKernel, Network),
        *(TrainedGraphGP, PatchKernel, Bins, SoftmaxPosterior, TrainedMultiLabelDPP),
    )
}


def save(model: Any, path: str | PathLike[str]) -> None:
    """A network, a deep kernel, or a trained graph GP or multi-label DPP."""
    arrays: dict[str, Any] = {}

    def described(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            arrays[name := f"array{len(arrays)}"] = np.array(part.tolist()) if part.dtype == object else part
            if arrays[name].dtype == object:
                raise ValueError("Only classes that are numbers or text can be saved.")
            return {"array": name}
        if isinstance(part, np.generic):
            return part.item()
        if type(part) not in KINDS.values():
            raise ValueError(f"A {type(part).__name__} cannot be saved. Give a network, a kernel or a trained model.")
        return {
            "kind": type(part).__name__,
            "fields": {field.name: getattr(part, field.name) for field in fields(part)},
        }

    header = json.dumps({"version": VERSION, "model": described(model)}, default=described)
    with Path(path).open("wb") as file:
        np.savez_compressed(file, header=header, **arrays)


def load(path: str | PathLike[str]) -> Any:
    """What `save` wrote. Nothing in the file is run or unpickled."""
    with Path(path).open("rb") as file:
        try:
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MOST_BYTES:
                raise ValueError("it unpacks to more than the limit of 1 GB")
            arrays = np.lib.npyio.NpzFile(file, allow_pickle=False)
            header = str(arrays["header"])
            if (version := json.loads(header)["version"]) != VERSION:
                raise ValueError(f"it has format version {version}, and this release reads {VERSION}; try a newer one")

            def built(part: dict[str, Any]) -> Any:
                if "kind" in part:
                    values = {name: tuple(v) if isinstance(v, list) else v for name, v in part["fields"].items()}
                    return KINDS[part["kind"]](**values)
                return arrays[part["array"]] if "array" in part else part

            return json.loads(header, object_hook=built)["model"]
        except (ValueError, KeyError, TypeError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"{Path(path).name} is not a model that deep.load can read: {error}.") from None
