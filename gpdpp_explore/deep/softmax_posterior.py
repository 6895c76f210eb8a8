"""A variational Gaussian posterior for softmax regression with a Gaussian prior on the weights.

The whole covariance has (features × classes)² entries, so the likelihood's curvature is taken as one matrix for the
features times one for the classes. Each round climbs the bound in the mean, then sets the covariance by the curvature
averaged over the posterior. Laplace's curvature at the mode alone would leave the probabilities far too vague.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import log_softmax, softmax

from .._core.checks import Array, Indices
from .._core.grids import row_blocks

ROUNDS, STEPS_A_ROUND = 6, 12
LATENT_VARIANCE = 300.0  # of f from one training graph to another, under the prior
# Pairs of draws: over all the training graphs, and for one prediction.
TRAINING_DRAWS, DRAWS = 100_000, 500


@dataclass(frozen=True, eq=False)
class SoftmaxPosterior:
    """Around `mean`, the weights are independent along each pair of a feature axis and a class axis."""

    mean: Array
    prior_variance: float
    feature_axes: Array
    class_axes: Array
    curvatures: Array  # of the likelihood

    @classmethod
    def at(cls, mean: Array, prior_variance: float, features: Array, deviations: Array) -> Self:
        """`deviations` are draws of the latent functions about their means, as (draws, rows, classes)."""
        p = softmax(features @ mean.astype(features.dtype) + deviations, axis=2).astype(float)
        impurity, flat = np.maximum(1 - np.vecdot(p, p).mean(axis=0), 1e-12), p.reshape(-1, mean.shape[1])
        by_feature, by_class = np.zeros((len(mean), len(mean))), (np.diag(flat.sum(axis=0)) - flat.T @ flat) / len(p)
        for rows in row_blocks(len(features), len(mean), 2**22):
            weighted = np.sqrt(impurity[rows, None]) * features[rows]
            by_feature += weighted.T @ weighted
        (a, A), (b, B) = np.linalg.eigh(by_feature), np.linalg.eigh(by_class / impurity.sum())
        return cls(mean, prior_variance, A, B, np.outer(np.maximum(a, 0), np.maximum(b, 0)))

    @property
    def variances(self) -> Array:
        return 1 / (self.curvatures + 1 / self.prior_variance)

    def deviations(self, features: Array, normals: Array) -> Array:
        axes, blocks = self.feature_axes.astype(features.dtype), row_blocks(len(features), len(self.mean), 2**22)
        spreads = np.sqrt(np.concatenate([(features[rows] @ axes) ** 2 @ self.variances for rows in blocks]))
        # The first axis moves all classes alike, which changes no probability.
        return (spreads * np.concatenate([normals, -normals]))[..., 1:] @ self.class_axes[:, 1:].T

    def probabilities(self, features: Array) -> Array:
        """The softmax, averaged over the posterior by fixed draws."""
        normals = np.random.default_rng(0).standard_normal((DRAWS, 1, len(self.class_axes)))
        return softmax(features @ self.mean + self.deviations(features, normals), axis=2).mean(axis=0)


def improving_posteriors(
    features: Array, labels: Indices, rng: np.random.Generator
) -> Iterator[tuple[SoftmaxPosterior, float]]:
    """One for each round, with its estimate of the bound on the log evidence."""
    sample, classes = features[:: 1 + len(features) // 5000].astype(float), labels.max() + 1
    spread = float(max(sample.var(axis=0).sum(), 1e-8 * np.vecdot(sample, sample).mean())) or 1.0
    normals = rng.standard_normal((int(np.clip(TRAINING_DRAWS // len(labels), 2, 20)), len(labels), classes))
    mean = np.zeros((features.shape[1], classes))
    posterior = SoftmaxPosterior.at(mean, LATENT_VARIANCE / spread, features, np.zeros((1, 1, classes)))
    for _ in range(ROUNDS):
        deviations, shrunk = posterior.deviations(features, normals), posterior.variances / posterior.prior_variance
        mean, value = _climbed(posterior, features, labels, deviations.astype(features.dtype))
        posterior = SoftmaxPosterior.at(mean, posterior.prior_variance, features, deviations)
        yield posterior, value - 0.5 * float(np.sum(shrunk - 1 - np.log(shrunk)))


def _climbed(start: SoftmaxPosterior, features: Array, labels: Indices, deviations: Array) -> tuple[Array, float]:
    """A better mean, found in coordinates in which the last posterior is a unit ball."""
    from scipy.optimize import minimize

    spreads, rows = np.sqrt(start.variances), np.arange(len(labels))

    def weights(point: Array) -> Array:
        return start.mean + start.feature_axes @ (spreads * point.reshape(spreads.shape)) @ start.class_axes.T

    def loss(point: Array) -> tuple[float, Array]:
        W = weights(point)
        logs = log_softmax(features @ W.astype(features.dtype) + deviations, axis=2)
        errors = np.exp(np.maximum(logs, -40)).mean(axis=0)
        errors[rows, labels] -= 1
        gradient = (errors.T @ features).T + W / start.prior_variance
        value = np.vdot(W, W) / (2 * start.prior_variance) - logs[:, rows, labels].sum(dtype=float) / len(logs)
        return float(value), (spreads * (start.feature_axes.T @ gradient @ start.class_axes)).ravel()

    result = minimize(loss, np.zeros(spreads.size), jac=True, method="L-BFGS-B", options={"maxiter": STEPS_A_ROUND})
    return weights(result.x), -float(result.fun)
