"""The variational free energy of Titsias (2009)."""

from typing import Any

import autograd.numpy as anp

from ..._core.differentiable import Traced
from ..._core.woodbury import Sums
from .inducing import Inducing


class VFE(Inducing):
    """Nyström's log likelihood less tr(K − Q)/2σ_y², which is a lower bound on the exact one."""

    def sums(self, features: Traced, y: Traced, noise_variance: Traced, missed: Any) -> Sums:
        return Sums.of(features, y, noise_variance, penalty=anp.sum(missed() / noise_variance))
