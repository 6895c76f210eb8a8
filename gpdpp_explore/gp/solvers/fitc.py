"""The fully independent training conditional of Snelson and Ghahramani (2006)."""

from typing import Any

from ..._core.differentiable import Traced
from ..._core.woodbury import Sums
from .inducing import Inducing


class FITC(Inducing):
    """K ≈ Q + diag(K − Q): what the inducing points miss of each point counts as more noise on it."""

    def sums(self, features: Traced, y: Traced, noise_variance: Traced, missed: Any) -> Sums:
        return Sums.of(features, y, noise_variance + missed())
