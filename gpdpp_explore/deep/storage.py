"""Models as .npz files of plain arrays. One of them is JSON that gives the format's version and the model's parts."""

import json
import zipfile
from dataclasses import fields, is_dataclass
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from .. import kernels
from .._core.checks import DENSE_LIMIT
from ..kernels.base import Product, Sum
from .bins import Bins
from .graph_gp import TrainedGraphGP
from .kernel import DeepKernel
from .multilabel import TrainedMultiLabelDPP
from .network import Network
from .patch_kernel import PatchKernel
from .softmax_posterior import SoftmaxPosterior

VERSION = 1
MOST_BYTES, LONGEST_HEADER = 2**30, 2**22  # unpacked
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
            "fields": {name: getattr(part, name) for name in _field_names(type(part))},
        }

    header = json.dumps({"version": VERSION, "model": described(model)}, default=described)
    with Path(path).open("wb") as file:
        np.savez_compressed(file, header=header, **arrays)


def load(path: str | PathLike[str]) -> Any:
    """What `save` wrote. Nothing in the file is run or unpickled."""
    with Path(path).open("rb") as file:
        try:
            return _read(file)
        except Exception as error:  # damage can surface as nearly any error, in zipfile, NumPy, json or a constructor
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).rstrip(".")
            raise ValueError(f"{Path(path).name} is not a model that deep.load can read: {cause}.") from None


def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if not field.name.startswith("_")]


def _read(file: BinaryIO) -> Any:
    members = {member.filename: member for member in zipfile.ZipFile(file).infolist()}
    if sum(member.file_size for member in members.values()) > MOST_BYTES:
        raise ValueError("it unpacks to more than the limit of 1 GB")
    if "header.npy" not in members or members["header.npy"].file_size > LONGEST_HEADER:
        raise ValueError("its header is missing, or past the limit of 4 MB")
    arrays = np.lib.npyio.NpzFile(file, allow_pickle=False)
    header, unread = str(arrays["header"]), set(arrays.files) - {"header"}
    if (version := json.loads(header)["version"]) != VERSION:
        raise ValueError(f"it has format version {version}, and this release reads {VERSION}; try a newer one")

    def built(part: dict[str, Any]) -> Any:
        if "array" in part:
            # Each mention would be read, and then copied by its owner.
            if part["array"] not in unread:
                raise ValueError(f"the array {part['array']!r} is missing, or is used twice")
            unread.remove(part["array"])
            return arrays[part["array"]]
        if "kind" not in part:
            return part
        if part["kind"] not in KINDS or sorted(part["fields"]) != sorted(_field_names(kind := KINDS[part["kind"]])):
            raise ValueError(f"it describes a {part['kind']!r} that this release does not know")
        values = {name: tuple(v) if isinstance(v, list) else v for name, v in part["fields"].items()}
        if kind is Network and not values["layers"]:
            raise ValueError("a network has no weights")
        model = kind(**values)
        if not _fits_together(model):
            raise ValueError(f"the parts of its {kind.__name__} do not fit together")
        return model

    if not is_dataclass(model := json.loads(header, object_hook=built)["model"]):
        raise ValueError("it holds no model")
    return model


def _are_shaped(*pairs: tuple[Any, tuple[int, ...]]) -> bool:
    return all(np.shape(values) == shape and np.isfinite(values).all() for values, shape in pairs)


def _fits_together(model: Any) -> bool:
    """Kernels check themselves. Trained models do not, since a fit builds them from traced values."""
    match model:
        case Network(centre=None, spread=None):
            return True
        case Network(widths=[inputs, *_]):
            return _are_shaped((model.centre, (inputs,)), (model.spread, (inputs,))) and model.spread.min() > 0
        case Bins(first, first_width, second, second_width, wrapped):
            pairs = (
                (each, (len(own),)) for own, widths in ((first, first_width), (second, second_width))
                for each in (own, widths)
            )  # fmt: skip
            return isinstance(wrapped, bool) and _are_shaped(*pairs)
        case PatchKernel(bins, centre, lengthscale, inducing):
            shapes = (centre, (len(centre),)), (lengthscale, ()), (inducing, (len(inducing), len(centre)))
            is_whole = len(centre) % (len(bins.first) * len(bins.second)) == 0
            return is_whole and _are_shaped(*shapes) and lengthscale > 0 and len(inducing) <= DENSE_LIMIT
        case SoftmaxPosterior(mean, prior_variance, feature_axes, class_axes, curvatures):
            features, classes = mean.shape
            axes = (feature_axes, (features, features)), (class_axes, (classes, classes))
            return _are_shaped((mean, mean.shape), (curvatures, mean.shape), (prior_variance, ()), *axes)
        case TrainedGraphGP(classes, PatchKernel() as kernel, SoftmaxPosterior() as posterior):
            return posterior.mean.shape == (len(kernel.inducing), *classes.shape)
        case TrainedMultiLabelDPP(Network() as relevance, Network() | None as similarity):
            return similarity is None or similarity.widths[0] == relevance.widths[-1]
    return isinstance(model, kernels.Kernel)
