"""Learn L itself from baskets of items that have no features."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from .._core.checks import DENSE_LIMIT, Array, Seed, as_count, as_generator, as_numbers, require_dense
from .._core.grids import row_blocks
from ..kernels.fitting import Step
from .features import FeatureL, FeaturesPlusDiagonal
from .likelihood import inverted
from .observations import Batch, batched
from .process import DPP
from .subsets import as_subset

# With no diagonal, a basket whose volume passes through zero walls off the better summits. So the ascent begins with
# a fixed one, which shrinks away. Each stage is its share of an item's quality, and a number of steps.
STAGES = ((0.6, 30), (0.2, 30), (0.0, 140))
MOST_WEIGHTS = 10_000_000  # L-BFGS holds some 25 copies


def fit_baskets(
    baskets: Iterable[Iterable[int]],
    items: int,
    rank: int,
    diagonal: bool = False,
    penalty: float = 1.0,
    callback: Callable[[Step[DPP]], object] | None = None,
    rng: Seed = 0,
) -> DPP:
    """argmax Σ log P(basket), with L = V Vᵀ: a DPP for items that have no features.

    Args:
        baskets: The observed subsets.
        items: The number of items.
        rank: The number of columns of V.
        diagonal: Whether L = V Vᵀ + D, so that a basket may be larger than the rank.
        penalty: The precision of a Gaussian prior on V, whose rows are measured against their items' popularity.
        callback: Sees each `gp.Step`, and ends the work if it returns true.
        rng: A seed or a generator.
    """
    from scipy.optimize import minimize

    items, rank, penalty = as_count(items, "items", 1), as_count(rank, "rank", 1), float(as_numbers(penalty, "penalty"))
    require_dense(items if diagonal else rank, "L", DENSE_LIMIT, "Use a lower rank, and diagonal=False.")
    if items * rank > MOST_WEIGHTS:
        raise ValueError(
            f"items × rank is {items * rank:,}, past the limit of {MOST_WEIGHTS:,}. Lower the rank, or drop rare items."
        )
    if penalty < 0:
        raise ValueError(f"penalty must be zero or positive, not {penalty:g}.")
    subsets = [as_subset(basket, items, f"baskets[{number}]") for number, basket in enumerate(baskets)]
    if not subsets:
        raise ValueError("baskets is empty. Give at least one.")
    sizes = np.array([len(subset) for subset in subsets])
    if not diagonal and sizes.max() > rank:
        raise ValueError(
            f"baskets[{sizes.argmax()}] has {sizes.max()} items, so at rank {rank} it has probability zero. "
            f"Raise rank to {sizes.max()} or more, or give diagonal=True."
        )
    batches, counts = batched(subsets), np.bincount(np.concatenate(subsets), minlength=items) + 0.5
    odds = counts / (len(subsets) + 1 - counts)
    # In these coordinates every item's likelihood bends about alike, however rare the item is.
    stride = np.sqrt(odds / counts)[:, None]

    def unpacked(point: Array) -> Array:
        return stride * point.reshape(items, rank + 1)

    def built(point: Array) -> DPP:
        V, own = np.hsplit(unpacked(point), [rank])
        return DPP._over(FeaturesPlusDiagonal(V, own[:, 0]) if diagonal else FeatureL(V))

    def loss(point: Array) -> tuple[float, Array]:
        features = unpacked(point)
        value, gradient = log_likelihood(features, batches, len(subsets))
        pull = penalty * features[:, :-1] / odds[:, None]
        gradient[:, :-1] -= pull
        gradient[:, -1] *= diagonal
        return np.vdot(pull, features[:, :-1]) / 2 - value, -(stride * gradient).ravel()

    steps, stopped = count(1), False

    def report(point: Array) -> None:
        nonlocal stopped
        if callback:
            features = unpacked(point) * np.append(np.ones(rank), diagonal)
            value = log_likelihood(features, batches, len(subsets))[0]
            if stopped := bool(callback(Step(built(point), value, 0, next(steps)))):
                raise StopIteration

    point = np.zeros((items, rank + 1))
    point[:, :-1] = as_generator(rng).normal(0, np.sqrt(counts[:, None] / rank), (items, rank)) * (
        0.3 if diagonal else 1
    )
    for share, most_steps in [(1.0, 200)] if diagonal else STAGES:
        point[:, -1] = share * np.sqrt(counts)
        if not stopped:
            options = {"maxiter": most_steps, "ftol": 1e-7}
            result = minimize(loss, point.ravel(), jac=True, method="L-BFGS-B", callback=report, options=options)
            point = result.x.reshape(point.shape)
    return built(point)


def log_likelihood(features: Array, batches: Sequence[Batch], baskets: int) -> tuple[float, Array]:
    """And its gradient. The features are V, with the root of D as one more column."""
    from scipy.sparse import csc_array

    V, own = features[:, :-1], features[:, -1]
    # By the determinant lemma, det(L + I) = det(D + I) det(I + Vᵀ (D + I)⁻¹ V).
    damped = V / (1 + own**2)[:, None]
    log_dual, inverse = inverted(np.eye(V.shape[1]) + V.T @ damped)
    solved = damped @ inverse
    value = -baskets * (np.log1p(own**2).sum() + log_dual)
    gradient = -baskets * np.column_stack([solved, own * (1 / (1 + own**2) - np.vecdot(solved, damped))])
    for all_subsets, all_counts in batches:
        size = all_subsets.shape[1]
        for rows in row_blocks(len(all_subsets), size * (size + V.shape[1]), entries=2**20):
            subsets, counts = all_subsets[rows], all_counts[rows]
            vectors = V[subsets]
            logs, inverses = inverted(vectors @ vectors.mT + own[subsets, None] ** 2 * np.eye(size))
            value += counts @ logs
            shares = np.dstack([inverses @ vectors, own[subsets] * np.einsum("...ii->...i", inverses)])
            places = (counts.repeat(size), subsets.ravel(), np.arange(subsets.size + 1))
            gradient += csc_array(places, (len(V), subsets.size)) @ shares.reshape(subsets.size, -1)
    return float(value), 2 * gradient
