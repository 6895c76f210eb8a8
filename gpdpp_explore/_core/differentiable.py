"""The few operations for which autograd has no gradient, a NaN one or a slow one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from autograd.extend import defvjp, defvjp_argnums, primitive
from autograd.tracer import getval
from scipy.linalg import blas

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
def off_zero(squared: Array) -> Array:
    """Zeros become the least that a formula can divide by, and pass no gradient."""
    return np.maximum(squared, 1e-300)


defvjp(off_zero, lambda _, squared: lambda g: np.where(squared > 0, g, 0))


@primitive
def bell(squared: Array) -> Array:
    """exp(−r²/2) as one step, with no temporary arrays either way."""
    exponent = np.multiply(squared, -0.5)
    return np.exp(exponent, out=exponent)


def _bell_gradient(g: Array, height: Array) -> Array:
    gradient = g * height
    gradient *= -0.5
    return gradient


defvjp(bell, lambda height, _: lambda g: _bell_gradient(g, height))


@primitive
def scaled(factor: float, matrix: Array) -> Array:
    return factor * matrix


defvjp(
    scaled,
    lambda _, factor, matrix: lambda g: np.einsum("ij,ij->", g, matrix),
    lambda _, factor, matrix: lambda g: factor * g,
)


@primitive
def squared_norms(rows: Array) -> Array:
    return np.vecdot(rows, rows)


defvjp(squared_norms, lambda _, rows: lambda g: 2 * g[:, None] * rows)


@primitive
def cosines_and_sines(angles: Array) -> Array:
    """Side by side. Both follow from the tangent of half the angle, which halves the trigonometry."""
    waves = np.empty((len(angles), 2 * angles.shape[1]))
    tangent = np.tan(0.5 * angles)
    height = 2 / (1 + tangent * tangent)
    np.subtract(height, 1, out=waves[:, : angles.shape[1]])
    np.multiply(height, tangent, out=waves[:, angles.shape[1] :])
    return waves


def _wave_gradient(g: Array, waves: Array) -> Array:
    (by_cosine, by_sine), (cosines, sines) = np.hsplit(g, 2), np.hsplit(waves, 2)
    return by_sine * cosines - by_cosine * sines


defvjp(cosines_and_sines, lambda waves, _: lambda g: _wave_gradient(g, waves))


@primitive
def with_gradients(value: float, gradients: Callable[[], Sequence[Any]], *arguments: Any) -> float:
    """A number worked out from the arguments' plain values. `gradients()` gives one for each, if it is ever asked."""
    return value


def _stated_gradients(
    wanted: tuple[int, ...], _: float, given: tuple[Any, ...], __: dict[str, Any]
) -> Callable[[float], list[Any]]:
    def gradients(g: float) -> list[Any]:
        by_argument = given[1]()
        return [by_argument[position - 2] if g == 1 else g * by_argument[position - 2] for position in wanted]

    return gradients


defvjp_argnums(with_gradients, _stated_gradients)


@primitive
def upper_strips(*strips: Array) -> Array:
    """A square matrix from strips of rows that each begin on the diagonal. Below them it is zero."""
    size = strips[0].shape[1]
    matrix = np.zeros((size, size))
    for strip in strips:
        matrix[_place_of(strip, size)] = strip
    return matrix


def _place_of(strip: Array, size: int) -> tuple[slice, slice]:
    first = size - strip.shape[1]
    return slice(first, first + len(strip)), slice(first, None)


defvjp_argnums(upper_strips, lambda wanted, _, strips, __: lambda g: [g[_place_of(strips[i], len(g))] for i in wanted])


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
    """log N(y | 0, K + noise_variance I), differentiable in all three. Only K's upper triangle is read."""
    factor = Cholesky.of(getval(K), getval(noise_variance))
    weights = factor.solve(getval(y))

    def gradients() -> tuple[Any, ...]:
        # ∂/∂K = ½ (ααᵀ − K⁻¹), with α = K⁻¹y. An entry above the diagonal stands for its mirror image too.
        by_K = blas.dsyr(-1.0, weights, a=factor.inverse_triangle(), lower=True, overwrite_a=True).T
        np.negative(by_K, out=by_K)
        np.fill_diagonal(by_K, by_K.diagonal() / 2)
        return by_K, by_K.diagonal() if np.ndim(getval(noise_variance)) else by_K.trace(), -weights

    return with_gradients(log_density(factor, getval(y), weights), gradients, K, noise_variance, y)
