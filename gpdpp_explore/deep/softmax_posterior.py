"""Laplace's approximation for softmax regression with a Gaussian prior on the weights.

The whole Hessian has (features × classes)² entries, so it is taken as one matrix for the features times one for the
classes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import log_softmax, softmax

from .._core.checks import Array, Indices
from .._core.grids import row_blocks

ROUNDS, STEPS_A_ROUND = 4, 25
# The prior variance of f from one training graph to another. On classes that hardly overlap, Laplace's evidence asks
# for several times less than predicts best, so it is not learned.
LATENT_VARIANCE = 300.0
DRAWS = 500


@dataclass(frozen=True, eq=False)
class SoftmaxPosterior:
    """Around `mean`, the weights are independent along each pair of a feature axis and a class axis."""

    mean: Array
    prior_variance: float
    feature_axes: Array
    class_axes: Array
    curvatures: Array  # of the likelihood

    @classmethod
    def at(cls, mean: Array, prior_variance: float, features: Array) -> Self:
        p = softmax(features @ mean.astype(features.dtype), axis=1).astype(float)
        doubt = np.maximum(1 - np.vecdot(p, p), 1e-12)
        by_feature = np.zeros((len(mean), len(mean)))
        for rows in row_blocks(len(features), len(mean), 2**22):
            weighted = np.sqrt(doubt[rows, None]) * features[rows]
            by_feature += weighted.T @ weighted
        (a, A), (b, B) = np.linalg.eigh(by_feature), np.linalg.eigh((np.diag(p.sum(axis=0)) - p.T @ p) / doubt.sum())
        return cls(mean, prior_variance, A, B, np.outer(np.maximum(a, 0), np.maximum(b, 0)))

    @property
    def variances(self) -> Array:
        return 1 / (self.curvatures + 1 / self.prior_variance)

    def probabilities(self, features: Array) -> Array:
        """The softmax, averaged over the posterior by fixed draws."""
        spreads = np.sqrt((features @ self.feature_axes) ** 2 @ self.variances)
        normals = np.random.default_rng(0).standard_normal((DRAWS, len(self.class_axes)))
        latent = (features @ self.mean)[:, None] + (
            spreads[:, None] * np.vstack([normals, -normals])
        ) @ self.class_axes.T
        return softmax(latent, axis=2).mean(axis=1)


def improving_posteriors(features: Array, labels: Indices) -> Iterator[tuple[SoftmaxPosterior, float]]:
    """One for each round, with its estimate of the log evidence."""
    sample = features[:: 1 + len(features) // 5000].astype(float)
    spread = float(max(sample.var(axis=0).sum(), 1e-8 * np.vecdot(sample, sample).mean())) or 1.0
    posterior = SoftmaxPosterior.at(np.zeros((features.shape[1], labels.max() + 1)), LATENT_VARIANCE / spread, features)
    for _ in range(ROUNDS):
        mean, log_joint = _climbed(posterior, features, labels)
        posterior = SoftmaxPosterior.at(mean, posterior.prior_variance, features)
        yield posterior, log_joint - 0.5 * float(np.log1p(posterior.prior_variance * posterior.curvatures).sum())


def _climbed(start: SoftmaxPosterior, features: Array, labels: Indices) -> tuple[Array, float]:
    """Towards the mode, in coordinates in which the last posterior is a unit ball."""
    from scipy.optimize import minimize

    spreads, rows = np.sqrt(start.variances), np.arange(len(labels))

    def weights(point: Array) -> Array:
        return start.mean + start.feature_axes @ (spreads * point.reshape(spreads.shape)) @ start.class_axes.T

    def loss(point: Array) -> tuple[float, Array]:
        W = weights(point)
        logs = log_softmax((features @ W.astype(features.dtype)).astype(float), axis=1)
        errors = np.exp(np.maximum(logs, -40))
        errors[rows, labels] -= 1
        gradient = (errors.astype(features.dtype).T @ features).T + W / start.prior_variance
        value = np.vdot(W, W) / (2 * start.prior_variance) - logs[rows, labels].sum()
        return float(value), (spreads * (start.feature_axes.T @ gradient @ start.class_axes)).ravel()

    result = minimize(loss, np.zeros(spreads.size), jac=True, method="L-BFGS-B", options={"maxiter": STEPS_A_ROUND})
    return weights(result.x), -float(result.fun)
