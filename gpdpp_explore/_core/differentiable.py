"""The few operations for which autograd has no gradient, a NaN one or a slow one."""

from collections.abc import Callable
from typing import Any

import numpy as np
from autograd.extend import defvjp, defvjp_argnums, primitive
from autograd.tracer import getval

from .checks import Array, Indices
from .linalg import Cholesky

# A float or an array, or autograd's stand-in for one while a gradient is traced.
Traced = Any


@primitive
def squared_distances(a: Array, b: Array) -> Array:
    """‖aᵢ − bⱼ‖², from differences: expanding the square would lose the small distances."""
    if a.shape[1] == 1:
        differences = a - b.T
        return np.square(differences, out=differences)
    from scipy.spatial.distance import cdist

    return cdist(a, b, "sqeuclidean")


defvjp(
    squared_distances,
    lambda _, a, b: lambda g: 2 * (a * g.sum(axis=1)[:, None] - g @ b),
    lambda _, a, b: lambda g: 2 * (b * g.sum(axis=0)[:, None] - g.T @ a),
)


@primitive
def distances(squared: Array) -> Array:
    """A square root whose gradient at zero is zero: a point stays at no distance from itself."""
    return np.sqrt(squared)


defvjp(distances, lambda r, _: lambda g: np.divide(g, 2 * r, out=np.zeros_like(r), where=r > 0))


@primitive
def gather(table: Array, index: Indices) -> Array:
    """The entries of `table` at the flat positions `index`."""
    return table.take(index)


defvjp(
    gather,
    lambda _, table, index: lambda g: np.bincount(index.ravel(), g.ravel(), table.size).reshape(table.shape),
)


def log_density(factor: Cholesky, y: Array, weights: Array) -> float:
    """log N(y | 0, K) = −½ yᵀK⁻¹y − ½ log|K| − (n/2) log 2π, where weights = K⁻¹y."""
    return -0.5 * float(y @ weights + factor.log_determinant() + len(y) * np.log(2 * np.pi))


def gaussian_log_density(K: Traced, noise_variance: Traced, y: Traced) -> Traced:
    """log N(y | 0, K + noise_variance I), differentiable in all three."""
    factor = Cholesky.of(getval(K), getval(noise_variance))
    return _factored_log_density(K, noise_variance, y, factor, factor.solve(getval(y)))


@primitive
def _factored_log_density(K: Array, noise_variance: float, y: Array, factor: Cholesky, weights: Array) -> float:
    return log_density(factor, y, weights)


def _log_density_gradients(
    wanted: tuple[int, ...], _: float, arguments: tuple[Any, ...], __: dict[str, Any]
) -> Callable[[float], list[Any]]:
    *_inputs, factor, weights = arguments

    def gradients(g: float) -> list[Any]:
        # ∂/∂K = ½ (ααᵀ − K⁻¹), with α = K⁻¹y
        by_K = factor.inverse()
        by_K -= np.outer(weights, weights)
        by_K *= -0.5 * g
        by_argument = (by_K, np.trace(by_K), -g * weights)
        return [by_argument[position] for position in wanted]

    return gradients


defvjp_argnums(_factored_log_density, _log_density_gradients)
