"""Factors of covariance matrices, straight from LAPACK.

A symmetric C-ordered matrix is its own transpose in Fortran order, so `K.T` spares LAPACK a reordering.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import blas, eigh, lapack

from .checks import Array, Indices, require_finite

EPSILON = float(np.finfo(float).eps)

# Relative to the diagonal. A pivot below the first is mostly rounding error, and solves would amplify it.
SMALLEST_PIVOT = 1e-13
JITTERS = (0.0, *np.logspace(-12, -4, 9))

# Past this rank an eigendecomposition costs many times the factor that it would symmetrise.
SYMMETRIC_ROOT_LIMIT = 1000


@dataclass(frozen=True, eq=False)
class Cholesky:
    """K + (shift + jitter) I = lower @ lower.T"""

    lower: Array
    jitter: float

    @classmethod
    def of(cls, K: Array, shift: float | Array = 0.0) -> Self:
        """Factor K + shift I, with the least jitter that makes it positive definite in floating point."""
        diagonal = require_finite(K.diagonal() + shift, "The covariance matrix")
        scale = diagonal.max() or 1.0
        for relative in JITTERS:
            jitter = float(relative * scale)
            shifted = np.array(K.T, order="F")
            np.fill_diagonal(shifted, diagonal + jitter)
            lower, failed = lapack.dpotrf(shifted, lower=True, overwrite_a=True)
            if not failed and (lower.diagonal() ** 2 > SMALLEST_PIVOT * diagonal).all():
                return cls(lower, jitter)
        require_finite(K, "The covariance matrix")
        raise ValueError("The covariance matrix is not positive semi-definite, so the kernel is not valid.")

    def solve(self, b: Array) -> Array:
        """K⁻¹ b"""
        return lapack.dpotrs(self.lower, b, lower=True)[0]

    def whiten(self, B: Array) -> Array:
        """B lower⁻ᵀ, whose rows have the inner products B K⁻¹ Bᵀ."""
        return blas.dtrsm(1.0, self.lower, B.T, lower=True).T

    def inverse_triangle(self) -> Array:
        """The lower triangle of K⁻¹."""
        return lapack.dpotri(self.lower, lower=True)[0]

    def inverse_diagonal(self) -> Array:
        columns = lapack.dtrtri(self.lower, lower=True)[0].T
        return np.vecdot(columns, columns)

    def inverse(self) -> Array:
        triangle = self.inverse_triangle()
        inverse = triangle.T + triangle
        np.fill_diagonal(inverse, triangle.diagonal())
        return inverse

    def log_determinant(self) -> float:
        return 2 * float(np.log(self.lower.diagonal()).sum())


def subtract_square(K: Array, V: Array) -> Array:
    """K − V Vᵀ in place and in the upper triangle only, which is all that the functions below read."""
    return blas.dsyrk(-1.0, V.T, beta=1.0, c=K.T, trans=True, lower=True, overwrite_c=True).T


def pivoted_cholesky(K: Array, tolerance: float) -> tuple[Array, Indices]:
    """F with K ≈ F Fᵀ, and the pivots that it took until no variance above `tolerance` was left."""
    if K.diagonal().max(initial=0.0) <= tolerance:
        return np.zeros((len(K), 0)), np.zeros(0, np.intp)
    lower, pivots, rank, _ = lapack.dpstrf(K.T, tol=tolerance, lower=True)
    F = np.empty((len(K), rank))
    F[pivots - 1] = np.tril(lower[:, :rank])
    return F, pivots[:rank] - 1


def correlate(normals: Array, K: Array, scale: float) -> Array:
    """Give rows of standard normals the covariance K, whose rounding errors are relative to `scale`.

    The symmetric root F (FᵀF)^(−½) Fᵀ is continuous in K, so fixed normals deform smoothly as K changes.
    """
    F, _ = pivoted_cholesky(K, tolerance=len(K) * EPSILON * scale)
    rank = F.shape[1]
    if not 0 < rank <= SYMMETRIC_ROOT_LIMIT:
        return normals[:, :rank] @ F.T
    eigenvalues, V = eigh(F.T @ F, driver="evd", overwrite_a=True, check_finite=False)
    roots = np.sqrt(np.maximum(eigenvalues, EPSILON * eigenvalues[-1]))
    return normals @ F @ V / roots @ V.T @ F.T
