"""Exact sampling in two phases: choose eigenvectors of L, then as many items.

Hough, Krishnapur, Peres and Virág (2006); for a fixed size, Kulesza and Taskar (2011).
"""

import numpy as np

from .._core.checks import Array, Indices


def choose_eigenvectors(eigenvalues: Array, rng: np.random.Generator) -> Indices:
    """Keep each one with probability λ / (1 + λ)."""
    return np.flatnonzero(rng.random(len(eigenvalues)) < eigenvalues / (1 + eigenvalues))


def choose_k_eigenvectors(eigenvalues: Array, k: int, rng: np.random.Generator) -> Indices:
    """Keep k of them, with probability proportional to the product of their eigenvalues."""
    logs = np.log(eigenvalues)
    # log_e[j, n] is the log of the j-th elementary symmetric polynomial of the first n eigenvalues.
    log_e = np.full((k + 1, len(logs) + 1), -np.inf)
    log_e[0] = 0.0
    for j in range(1, k + 1):
        log_e[j, 1:] = np.logaddexp.accumulate(logs + log_e[j - 1, :-1])

    # e_j(n) / e_j(end) is the chance that the last of j kept lies among the first n, so invert it.
    kept, end = np.empty(k, dtype=np.intp), len(logs)
    for j, drop in zip(range(k, 0, -1), rng.standard_exponential(k), strict=True):
        end = kept[j - 1] = int(np.searchsorted(log_e[j, : end + 1], log_e[j, end] - drop)) - 1
    return kept


def choose_items(V: Array, rng: np.random.Generator) -> Indices:
    """One item for each orthonormal column of V, by an incremental Cholesky of V Vᵀ in O(N k²).

    Each item is drawn in proportion to its squared distance from the span of those already chosen.
    """
    size, k = V.shape
    distances = np.einsum("ij,ij->i", V, V)
    directions = np.empty((k, size))
    items = np.empty(k, dtype=np.intp)
    for step in range(k):
        cumulative = distances.cumsum()
        item = items[step] = cumulative.searchsorted(rng.random() * cumulative[-1], side="right")
        overlap = V @ V[item] - directions[:step, item] @ directions[:step]
        directions[step] = overlap / np.sqrt(distances[item])
        distances = np.maximum(distances - directions[step] ** 2, 0)
        distances[item] = 0
    return np.sort(items)
