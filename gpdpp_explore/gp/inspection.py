"""The insides of the approximations, as dense arrays small enough to draw."""

from math import gamma

import numpy as np

from .._core.checks import Array
from .._core.iterative import conjugate_gradients
from .._core.toeplitz import WAY_OUT, ToeplitzMatrix
from .._core.woodbury import Sums, Weights, whitener
from ..kernels import Kernel, Matern
from ..kernels.radial import Radial


def spectral_density(kernel: Radial, omega: Array) -> Array:
    """p(ω) in one dimension, for an RBF or a Matérn kernel: k(r) = σ² ∫ p(ω) cos ωr dω."""
    u = omega * kernel.lengthscale
    if not isinstance(kernel, Matern):
        return kernel.lengthscale * np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi)
    height = gamma(kernel.nu + 0.5) / (gamma(kernel.nu) * np.sqrt(2 * np.pi * kernel.nu))
    return kernel.lengthscale * height * (1 + u**2 / (2 * kernel.nu)) ** -(kernel.nu + 0.5)


def running_estimates(omega: Array, lags: Array) -> Array:
    """Row i estimates k(lags)/σ² from the first i + 1 frequencies."""
    return np.cos(np.outer(omega, lags)).cumsum(axis=0) / np.arange(1, len(omega) + 1)[:, None]


def error_of_one_frequency(kernel: Kernel, lags: Array) -> float:
    """The root of the mean over the lags of Var cos ωr, for a kernel of variance one. R frequencies divide it by √R."""
    near, far = kernel(lags, [0])[:, 0], kernel(2 * lags, [0])[:, 0]
    return float(np.sqrt(np.mean((1 + far) / 2 - near**2)))


def mean_weights(features: Array, y: Array, noise: float) -> Array:
    return Weights.of(Sums.of(features, y, noise**2)).mean


def nystrom_factor(kernel: Kernel, x: Array, z: Array) -> Array:
    """U with U Uᵀ = Q = K_xz K_zz⁻¹ K_zx."""
    return kernel(x, z) @ whitener(kernel(z))


def woodbury_inverse(U: Array, noise: float) -> Array:
    """(U Uᵀ + σ_y² I)⁻¹, by inverting only a matrix with a row for each column of U."""
    return (np.eye(len(U)) - U @ np.linalg.solve(noise**2 * np.eye(U.shape[1]) + U.T @ U, U.T)) / noise**2


def toeplitz_residuals(column: Array, noise: float, y: Array, preconditioned: bool) -> Array:
    """‖y − K_y α‖/‖y‖ before each step of conjugate gradients, and after the last."""
    T = ToeplitzMatrix(column + noise**2 * np.eye(1, len(y))[0], noise**2, max_iterations=10 * len(y))
    sizes = []

    def precondition(residual: Array) -> Array:
        sizes.append(np.linalg.norm(residual))
        return T.precondition(residual) if preconditioned else residual.copy()

    conjugate_gradients(T.times, y[None], precondition, T.max_iterations, WAY_OUT, tolerance=1e-7)
    return np.array(sizes) / sizes[0]


def missed_variances(kernel: Kernel, x: Array, z: Array) -> Array:
    """tr(K − Q) with the first inducing point, the first two, and so on."""
    explained = (nystrom_factor(kernel, x, z) ** 2).sum(axis=0).cumsum()
    return np.maximum(kernel.diag(x).sum() - explained, 1e-12)
