"""Save and load kernels, networks and trained deep models."""

from os import PathLike
from typing import Any

import numpy as np

from .. import kernels
from .._core import archive
from .._core.checks import DENSE_LIMIT
from ..kernels.base import OnColumns
from .bins import Bins
from .graph_gp import TrainedGraphGP
from .kernel import DeepKernel
from .multilabel import TrainedMultiLabelDPP
from .network import Network
from .patch_kernel import PatchKernel
from .softmax_posterior import SoftmaxPosterior


def save(model: Any, path: str | PathLike[str]) -> None:
    """Writes a kernel, a network, or a trained graph GP or multi-label DPP. `gpdpp_explore.save` takes more.

    Args:
        model: What to save.
        path: The file.
    """
    archive.write(model, path, FORMS)


def load(path: str | PathLike[str]) -> Any:
    """Reads what `deep.save` wrote. Nothing in the file is run or unpickled.

    Args:
        path: The file.
    """
    return archive.read(path, FORMS)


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


def _network(**values: Any) -> Network:
    if not values["layers"]:  # it would draw as many as the widths ask for
        raise ValueError("a network has no weights")
    return _NETWORK.build(**values)


_NETWORK = archive.Form.of_dataclass(Network, is_sound=_fits_together)
_PLAIN = (
    kernels.RBF, kernels.Matern, kernels.RationalQuadratic, kernels.Periodic, kernels.LocalPeriodic, kernels.Linear,
    kernels.SpectralMixture, kernels.Constant, kernels.Coregion, kernels.Sum, kernels.Product, OnColumns, DeepKernel,
    TrainedGraphGP, PatchKernel, Bins, SoftmaxPosterior, TrainedMultiLabelDPP,
)  # fmt: skip
FORMS = [
    archive.Form(Network, _NETWORK.parts, _network),
    *(archive.Form.of_dataclass(kind, is_sound=_fits_together) for kind in _PLAIN),
]
