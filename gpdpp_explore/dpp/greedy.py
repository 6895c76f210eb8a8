"""Take next the item that multiplies the determinant most. That is Cholesky's method with pivoting."""

import numpy as np
from scipy.linalg import blas, lapack

from .._core.checks import Array, Indices
from .ensemble import EVERY, Ensemble

# A gain this close to 1 is a tie, and ties go to the smaller set.
TIE = 1e-9
SHORTLIST = 256


def greedy_order(L: Ensemble, worth: Array, count: int | None, start: Indices) -> Indices:
    """The items to add to `start`, in order. An item's gain is its `worth` times its squared distance in S.

    With L's diagonal as the worth, that is the factor on det L_Y. It ends after `count` items or when no volume is
    left, and without a count when no gain is above 1.

    Gains only fall. So the best few items can compete alone until their gains drop below the best of the others, and
    the others are then brought up to date by one matrix product.
    """
    coordinates, distances = L.projections(start)
    order, floor = np.zeros(0, np.intp), 1 + TIE if count is None else 0.0
    wanted, rows = L.size if count is None else count, len(coordinates)
    while len(order) < wanted and (gains := worth * distances).max() > floor:
        shortlist, bar = _leaders(gains, floor)
        known, scale = coordinates[:rows, shortlist], np.sqrt(worth[shortlist] / gains.max())
        residual = L.similarities(shortlist) - known.T @ known
        np.fill_diagonal(residual, distances[shortlist])
        lower, pivots, rank, _ = lapack.dpstrf(scale[:, None] * residual * scale, tol=bar / gains.max(), lower=True)
        pivots = pivots[: min(rank, wanted - len(order))] - 1
        lower = lower[: len(pivots), : len(pivots)] / scale[pivots, None]
        # A great worth can lift mere rounding error above a real gain.
        real = 1 + np.cumprod(lower.diagonal()[1:] ** 2 > L.tolerance).sum()
        items = shortlist[pivots[:real]]
        order = np.append(order, items)
        if len(order) < wanted:
            overlaps = L.similarities(items, EVERY) - coordinates[:rows, items].T @ coordinates[:rows]
            fresh = blas.dtrsm(1.0, lower[:real, :real], overlaps.T, side=1, lower=True, trans_a=True).T
            if rows + real > len(coordinates):
                room = np.empty((min(2 * (rows + real), wanted - len(order) + real), L.size))
                coordinates = np.concatenate([coordinates[:rows], room])
            coordinates[rows : rows + real] = fresh
            rows, distances = rows + real, L.reduced(distances, fresh, items)
    return order


def _leaders(gains: Array, floor: float) -> tuple[Indices, float]:
    """The items of highest gain, and a bar that no other item clears. Of equals, the first come first."""
    if len(gains) > SHORTLIST:
        floor = max(floor, np.nextafter(np.partition(gains, -SHORTLIST)[-SHORTLIST], 0))
    above = np.flatnonzero(gains > floor)
    return above[np.argsort(-gains[above], kind="stable")[:SHORTLIST]], floor
